package dev.aftermath.it.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Inject;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only localhost is ever looked up, which needs no name server. */
@QuarkusTest
class HostTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Inject
    Faults faults;

    @Inject
    Guarded guarded;

    @Inject
    Vertx vertx;

    @RestClient
    InventoryClient inventory;

    @Test
    void bothResolversFailThoughTheyKnowTheName() throws UnknownHostException {
        assertResolves();
        try (ActiveFault gone = faults.host("LocalHost.").unresolvable()) {
            assertThatThrownBy(() -> InetAddress.getByName("localhost"))
                    .isInstanceOf(UnknownHostException.class)
                    .hasMessage("localhost: Name or service not known");
            assertThat(netty())
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .withCauseInstanceOf(UnknownHostException.class);
            assertThat(gone.strikes()).isEqualTo(2);
        }
        assertResolves();
    }

    @Test
    void aNameThatNothingLookedUpFailsTheTest(TestInfo test) throws UnknownHostException {
        faults.host("files.invalid").unresolvable();
        assertResolves();
        assertThat(guarded.endOf(test))
                .hasMessageStartingWith(
                        "The fault 'unresolvable' on host:files.invalid never struck: nothing looked the name up");
    }

    @Test
    void aProxiedClientsHostIsRefused() {
        assertThatThrownBy(faults.host("inventory.invalid")::unresolvable)
                .hasMessage(
                        "inventory.invalid is the host of rest-client:inventory, whose client connects to a proxy and so resolves nothing. Use target(\"rest-client:inventory\").unavailable().");
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1", "", "localhost:8080", "http://localhost"})
    void whatIsNoNameIsRefused(String name) {
        assertThatThrownBy(faults.host(name)::unresolvable)
                .hasMessageStartingWith("'" + name + "' is not a host name.");
    }

    private void assertResolves() throws UnknownHostException {
        assertThat(InetAddress.getByName("localhost").isLoopbackAddress()).isTrue();
        assertThat(netty().thenApply(InetAddress::isLoopbackAddress))
                .succeedsWithin(PATIENCE)
                .isEqualTo(true);
    }

    private CompletableFuture<InetAddress> netty() {
        return io.vertx.core.Future.<InetAddress>future(
                        promise -> ((VertxInternal) vertx).resolveAddress("localhost", promise))
                .toCompletionStage()
                .toCompletableFuture();
    }
}
