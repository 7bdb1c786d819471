package dev.aftermath.leads.worker;

import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.InstantSource;

/** Steps the worker every second until it has nothing due. */
@Singleton
public class WorkerSchedule {

    private final AppointmentWorker worker;

    WorkerSchedule(AppointmentWorker worker) {
        this.worker = worker;
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void work() {
        boolean worked = true;
        while (worked) {
            worked = worker.step(InstantSource.system()).isPresent();
        }
    }
}
