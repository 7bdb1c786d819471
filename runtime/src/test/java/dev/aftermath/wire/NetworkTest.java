package dev.aftermath.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Call;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NetworkTest {

    @RegisterExtension
    final Rig rig = Rig.http();

    /** On a busy machine a loop can be off its core for as long as a client takes to connect and send. */
    @Test
    void settlingReadsARequestWhoseConnectionWasStillToBeAccepted() throws IOException {
        Network network = rig.proxied.proxy().network();
        network.settle();
        CompletableFuture<Void> resume = new CompletableFuture<>();
        network.loops().forEach(loop -> {
            CompletableFuture<Void> stopped = new CompletableFuture<>();
            loop.execute(() -> {
                stopped.complete(null);
                resume.join();
            });
            stopped.join();
        });

        CompletableFuture<List<Call>> seen;
        try {
            rig.client().send(Rig.POST);
            seen = network.settled().thenApply(settled -> rig.calls());
        } finally {
            resume.complete(null);
        }

        assertThat(seen.join()).hasSize(1);
    }
}
