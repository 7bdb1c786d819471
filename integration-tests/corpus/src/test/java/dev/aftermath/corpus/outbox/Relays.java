package dev.aftermath.corpus.outbox;

import dev.aftermath.corpus.support.Database;
import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Channel;

/** Three ways to move an outbox's rows to Kafka. Each method is one poll. */
@Singleton
public class Relays {
    @Inject
    Database database;

    @Channel("outbox")
    MutinyEmitter<String> events;

    void deleteThenSend() {
        for (String payload : database.query("select payload from outbox order by id")) {
            database.update("delete from outbox where payload = ?", payload);
            events.sendAndAwait(payload);
        }
    }

    public void sendThenDelete() {
        for (String payload : database.query("select payload from outbox order by id")) {
            events.sendAndAwait(payload);
            database.update("delete from outbox where payload = ?", payload);
        }
    }

    void sendThenMark() {
        for (String payload : database.query("select payload from tracked_outbox where not sent order by id")) {
            try {
                events.sendAndAwait(payload);
                database.update(
                        "update tracked_outbox set sent = true, attempts = attempts + 1 where payload = ?", payload);
            } catch (RuntimeException e) {
                database.update(
                        "update tracked_outbox set attempts = attempts + 1, last_error = ? where payload = ?",
                        e.toString(),
                        payload);
            }
        }
    }
}
