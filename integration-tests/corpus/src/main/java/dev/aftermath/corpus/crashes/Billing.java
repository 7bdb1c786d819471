package dev.aftermath.corpus.crashes;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Charges for each record. A record is a mode and an id, and the modes are "fresh-key", "record-key" and "acked-first". */
@ApplicationScoped
public class Billing {
    private final Ledger ledger;

    Billing(Ledger ledger) {
        this.ledger = ledger;
    }

    @Incoming("billing-in")
    @Blocking
    public CompletionStage<Void> bill(Message<String> message) {
        String[] words = message.getPayload().split(" ");
        if (words[0].equals("acked-first")) {
            message.ack().toCompletableFuture().join();
        }
        charge(words[0].equals("fresh-key") ? UUID.randomUUID().toString() : words[1], words[1]);
        return message.ack();
    }

    @Retry(maxRetries = -1, maxDuration = 0, delay = 2000, jitter = 0)
    void charge(String key, String order) {
        ledger.charge(key, order);
    }
}
