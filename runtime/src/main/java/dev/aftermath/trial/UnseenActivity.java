package dev.aftermath.trial;

import java.time.Duration;
import java.util.Set;

/** Nothing shows of the threads of another process, and nothing moves its clock. */
public class UnseenActivity implements Activity {
    @Override
    public boolean isComputing(boolean readingToo) {
        return false;
    }

    @Override
    public boolean isWorking(String trialId, Set<Thread> asleep) {
        return false;
    }

    @Override
    public void forgetWork() {}

    @Override
    public boolean drainEventLoops() {
        return true;
    }

    @Override
    public boolean hasMovableClock() {
        return false;
    }

    @Override
    public void setDateAhead(Duration time) {}

    @Override
    public void ageJobs(Duration time) {}

    @Override
    public void pinDate() {}
}
