package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.it.explore.Senders.Way;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.quarkus.rest.client.reactive.Url;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The dependencies go by the names of other hosts. */
@QuarkusTest
class RealWritesTest extends Exploring {

    private static final String REFUSAL =
            "Aftermath refused POST /records to rest-client:far, since vendor.test is another host,"
                    + " and an exploration would write to it again and again. Declare a sandbox with"
                    + " quarkus.aftermath.sandboxes.far.enabled=true,"
                    + " or allow it with quarkus.aftermath.real-writes=rest-client:far.";

    @RegisterRestClient(configKey = "far")
    public interface Far extends Records {}

    @RegisterRestClient(configKey = "permitted")
    public interface Permitted extends Records {}

    @RegisterRestClient(configKey = "far-sandbox")
    public interface Sandboxed extends Records {
        @POST
        @Path("/records")
        @Consumes("application/json")
        String createAt(@Url String url, String body);
    }

    @RestClient
    Far far;

    @RestClient
    Permitted permitted;

    @RestClient
    Sandboxed sandboxed;

    @Inject
    Courier courier;

    @ConfigProperty(name = "upstream.port")
    int port;

    private int before;

    private int writes(String client) {
        return Integer.parseInt(RestAssured.get("http://localhost:" + port + "/writes?path=/" + client + "/records")
                .asString());
    }

    @BeforeEach
    void count() {
        before = writes("far");
    }

    private Explorer brief() {
        return explorer.depth(1).menu("resets");
    }

    private void assertRefused(Exploration exploration) {
        assertThat(writes("far")).isEqualTo(before);
        assertThat(exploration.gaps()).containsExactly(REFUSAL);
        assertThatThrownBy(exploration::assertSafe).hasMessageContaining(REFUSAL);
    }

    @Test
    void theFaultFreeRunIsRefusedAndAPlainTestIsNot() {
        assertRefused(brief().explore(trial -> honestly(() -> far.createOnce(trial.id()))));

        far.createOnce("by-hand");
        assertThat(writes("far")).isEqualTo(before + 1);
    }

    @Test
    void aWriteThatOnlyAFaultLeadsToIsRefused() {
        assertRefused(brief().explore(trial -> works(() -> cards.createOnce(trial.id()))
                ? Claim.SUCCEEDED
                : honestly(() -> far.createOnce(trial.id()))));
    }

    @Test
    void theSetUpAndTheChecksAreRefused() {
        Explorer.Operation harmless = trial -> honestly(() -> cards.createOnce(trial.id()));

        assertRefused(brief().beforeEach(() -> far.createOnce("seed")).explore(harmless));
        assertRefused(brief().check("writes", trial -> far.createOnce("check")).explore(harmless));
    }

    @Test
    void aRelaysLaterRetryIsRefused() {
        AtomicReference<String> outbox = new AtomicReference<>();
        assertRefused(brief().explore(trial -> {
            outbox.set(trial.id());
            return honestly(() -> far.createOnce(trial.id()));
        }));

        assertThat(status(() -> far.createOnce(outbox.get()))).isZero();
        brief().explore(trial -> honestly(() -> cards.createOnce(trial.id()))).assertSafe();
        assertThat(status(() -> far.createOnce(outbox.get()))).isZero();
        assertThat(writes("far")).isEqualTo(before);
    }

    @Test
    void readsPass() {
        brief().readOnly("POST /records")
                .explore(trial -> honestly(() -> {
                    far.find(trial.id());
                    far.createUnkeyed(trial.id());
                }))
                .assertSafe();

        assertThat(writes("far")).isGreaterThan(before);
    }

    @Test
    void thePropertyAllowsIt() {
        brief().explore(trial -> honestly(() -> permitted.createOnce(trial.id())))
                .assertSafe();

        assertThat(writes("permitted")).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "@Url", "builder", "FRESH_JDK_CLIENT", "POOLED_JDK_CLIENT", "URL_CONNECTION"})
    void aSandboxTakesEveryCallToItsClientsUrl(String way) {
        String url = "http://sandboxed.test:" + port + "/far-sandbox";
        Consumer<String> create = switch (way) {
            case "client" -> json -> sandboxed.create(null, json);
            case "@Url" -> json -> sandboxed.createAt(url, json);
            case "builder" ->
                json -> QuarkusRestClientBuilder.newBuilder()
                        .baseUri(URI.create(url))
                        .build(Records.class)
                        .create(null, json);
            default -> json -> courier.post(way, url + "/records", json);
        };

        Exploration exploration = explorer.depth(1)
                .menu("commits-then-responds-with:504", "repeats")
                .explore(trial -> {
                    try {
                        create.accept(Records.record(trial.id()));
                        return Claim.SUCCEEDED;
                    } catch (RuntimeException failure) {
                        return Claim.UNKNOWN;
                    }
                });

        assertThat(writes("far-sandbox")).isZero();
        assertThat(exploration.gaps()).isEmpty();
        assertThat(exploration.findings()).extracting(Finding::kind).contains("duplicate_effect");
    }

    @ParameterizedTest
    @EnumSource(names = {"VERTX_CLIENT", "SOCKET"})
    void whatCannotBeLedToTheSandboxIsRefused(Way way) {
        Exploration exploration = brief().explore(trial -> {
            courier.post(
                    way.name(), "http://sandboxed.test:" + port + "/far-sandbox/records", Records.record(trial.id()));
            return Claim.SUCCEEDED;
        });

        assertThat(writes("far-sandbox")).isZero();
        assertThat(exploration.gaps()).singleElement().asString().contains("refused a connection to sandboxed.test");
    }
}
