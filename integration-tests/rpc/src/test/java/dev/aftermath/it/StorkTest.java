package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Effects;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import dev.aftermath.it.shop.GreeterGrpc.GreeterBlockingStub;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.grpc.GrpcClient;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import jakarta.ws.rs.client.Invocation;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(Instances.class)
class StorkTest {
    @RegisterRestClient(configKey = "warehouse")
    public interface Warehouse {
        @GET
        @Path("/stock")
        String stock();
    }

    @RegisterRestClient(configKey = "ledger")
    public interface Ledger {
        @POST
        @Path("/entries")
        @Consumes("application/json")
        String add(String entry);
    }

    @RegisterRestClient(configKey = "depot")
    public interface Depot {
        @GET
        String stock();
    }

    @Inject
    Faults faults;

    @RestClient
    Depot depot;

    @Inject
    Effects effects;

    @RestClient
    Ledger ledger;

    @GrpcClient
    GreeterBlockingStub undiscovered;

    @Inject
    Config config;

    @RestClient
    Warehouse warehouse;

    @GrpcClient
    GreeterBlockingStub discovered;

    private String hello() {
        return discovered
                .withDeadlineAfter(20, TimeUnit.SECONDS)
                .sayHello(GreeterService.text("A"))
                .getValue();
    }

    private String answerOf(String instance) {
        return instance + " 127.0.0.1:" + config.getValue(instance + ".port", String.class) + "/" + instance
                + "/v1/stock";
    }

    @Test
    void eachRequestGoesThroughTheProxyToTheInstanceThatStorkPicked() {
        assertThat(List.of(warehouse.stock(), warehouse.stock()))
                .containsExactlyInAnyOrder(answerOf("east"), answerOf("west"));
        assertThat(faults.target(Warehouse::stock).traffic().count()).isEqualTo(2);

        try (ActiveFault teapot = faults.target(Warehouse::stock).http().respondsWith(418)) {
            assertThatThrownBy(warehouse::stock).hasMessageContaining("418");
            assertThatThrownBy(warehouse::stock).hasMessageContaining("418");
        }
        try (ActiveFault outage = faults.target(Warehouse.class).unavailable()) {
            assertThatThrownBy(warehouse::stock).hasCauseInstanceOf(ConnectException.class);
            assertThatThrownBy(warehouse::stock).hasCauseInstanceOf(ConnectException.class);
        }
        assertThat(warehouse.stock()).isIn(answerOf("east"), answerOf("west"));
    }

    @Test
    void aClientBuiltInCodeReachesTheServiceThroughItsTarget() {
        try (Client client = ClientBuilder.newClient()) {
            Invocation.Builder stock =
                    client.target("stork://warehouses/v1/stock").request();
            assertThat(stock.get(String.class)).isIn(answerOf("east"), answerOf("west"));
            assertThat(faults.target(Warehouse::stock).traffic().count()).isEqualTo(1);
            faults.target(Warehouse::stock).http().respondsWith(418);
            assertThat(stock.get().getStatus()).isEqualTo(418);

            client.target("stork://ledgers/v1/entries").request().post(Entity.json("{\"ref\":\"7\"}"), String.class);
            assertThat(effects.of(Ledger.class)).hasSize(1);
        }
    }

    @Test
    void anAddressOfStorksThatNoClientHasIsATarget() {
        try (Client client = ClientBuilder.newClient()) {
            Invocation.Builder stock =
                    client.target("stork://warehouses/v2/stock").request();
            faults.target("stork:warehouses").forFirst(1).http().respondsWith(418);
            assertThat(stock.get().getStatus()).isEqualTo(418);
            assertThat(stock.get(String.class)).matches("(east|west) .*/v2/stock");
        }
    }

    @Test
    void aChannelReachesEachInstanceThroughTheProxy() {
        Target greeters = faults.target("grpc-client:discovered");

        // Stork picks among the instances that have connected so far.
        assertThat(Stream.generate(this::hello).limit(5000).distinct().limit(2))
                .containsExactlyInAnyOrder("east", "west");
        try (ActiveFault refusal = greeters.failsWith("ABORTED")) {
            assertThatThrownBy(this::hello).hasMessageStartingWith("ABORTED");
            assertThatThrownBy(this::hello).hasMessageStartingWith("ABORTED");
        }
        try (ActiveFault outage = greeters.unavailable()) {
            assertThatThrownBy(() -> discovered
                            .withDeadlineAfter(500, TimeUnit.MILLISECONDS)
                            .sayHello(GreeterService.text("A")))
                    .hasMessageMatching("(?s)(UNAVAILABLE|DEADLINE_EXCEEDED).*");
        }
        assertThat(hello()).isIn("east", "west");
    }

    @Test
    void anInstanceThatIsNotRunningFailsAsItWouldWithoutAProxy() {
        assertThatThrownBy(depot::stock).hasCauseInstanceOf(ConnectException.class);

        assertThat(Targets.current()
                        .named("rest-client:depot")
                        .get(0)
                        .upstreamProblem()
                        .orElseThrow())
                .startsWith("an instance can't be reached (Connection refused");
    }

    @Test
    void aSandboxStandsInWithNoInstanceToFind() {
        ledger.add("{\"ref\":\"7\"}");

        assertThat(effects.of(Ledger.class)).hasSize(1);
    }

    @Test
    void aFaultOnTheVertxClientIsRefusedWithARemedy() {
        assertThatThrownBy(() -> faults.target("grpc-client:undiscovered").hangs())
                .hasMessageEndingWith("by Stork with use-quarkus-grpc-client. Give it a host and a port for tests.");
    }
}
