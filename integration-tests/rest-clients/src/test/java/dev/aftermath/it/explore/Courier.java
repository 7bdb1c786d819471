package dev.aftermath.it.explore;

import io.vertx.core.Vertx;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/** Application code that posts to a URL with no REST Client. */
@Singleton
@Path("/courier")
public class Courier {

    private final Senders senders;
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final ExecutorService executor = Executors.newSingleThreadExecutor();
    private final Thread worker = new Thread(this::work, "courier");

    Courier(Vertx vertx) {
        senders = new Senders(vertx);
        worker.start();
    }

    @POST
    public void post(@QueryParam("way") String way, @QueryParam("url") String url, String json) {
        senders.post(Senders.Way.valueOf(way), url, json);
    }

    /** Hands the work over in a queue, through which no actor can be followed. */
    void postOnOwnThread(String way, String url, String json) throws ExecutionException, InterruptedException {
        FutureTask<Void> task = new FutureTask<>(() -> post(way, url, json), null);
        queue.add(task);
        task.get();
    }

    void now(Runnable work) {
        perform(work);
    }

    void later(Runnable work) {
        executor.execute(() -> perform(work));
    }

    private static void perform(Runnable work) {
        work.run();
    }

    private void work() {
        try {
            while (true) {
                queue.take().run();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    @PreDestroy
    void stop() {
        worker.interrupt();
        executor.shutdownNow();
    }
}
