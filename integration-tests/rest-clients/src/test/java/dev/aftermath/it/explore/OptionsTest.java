package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a test or the configuration tells the explorer about its dependencies. */
@QuarkusTest
class OptionsTest extends Exploring {

    public interface Keyed {
        @POST
        @Path("/records")
        @Consumes("application/json")
        String create(@HeaderParam("X-Request-Id") String key, String body);
    }

    @RegisterRestClient(configKey = "header-keyed")
    public interface ByHeader extends Keyed {}

    @RegisterRestClient(configKey = "header-keyed-sandbox")
    public interface SandboxByHeader extends Keyed {}

    @RegisterRestClient(configKey = "field-keyed")
    public interface ByField extends Keyed {}

    @RegisterRestClient(configKey = "field-keyed-sandbox")
    public interface SandboxByField extends Keyed {}

    /** No other test uses it. */
    public interface Late extends Records {}

    @RestClient
    ByHeader byHeader;

    @RestClient
    SandboxByHeader sandboxByHeader;

    @RestClient
    ByField byField;

    @RestClient
    SandboxByField sandboxByField;

    @Inject
    Courier courier;

    @ConfigProperty(name = "upstream.url")
    String upstream;

    private Explorer brief(String fault) {
        return explorer.depth(1).menu(fault);
    }

    private static List<String> kinds(Exploration exploration) {
        assertThat(exploration.gaps()).isEmpty();
        return exploration.findings().stream().map(Finding::kind).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeyCountsOnlyWhereTheVendorTakesIt(boolean sandbox) {
        Keyed header = sandbox ? sandboxByHeader : byHeader;
        Keyed field = sandbox ? sandboxByField : byField;
        BiConsumer<Keyed, String> keyInHeader = (vendor, id) -> vendor.create(id, Records.record(id));
        BiConsumer<Keyed, String> keyInField =
                (vendor, id) -> vendor.create(null, "{\"ref\":\"%s\",\"clientToken\":\"%s\"}".formatted(id, id));

        assertThat(afterALostReply(header, keyInHeader)).isEmpty();
        assertThat(afterALostReply(field, keyInField)).isEmpty();
        assertThat(afterALostReply(header, keyInField)).contains("duplicate_effect");
        assertThat(afterALostReply(field, keyInHeader)).contains("duplicate_effect");
    }

    private List<String> afterALostReply(Keyed vendor, BiConsumer<Keyed, String> create) {
        return kinds(brief("loses-reply").explore(trial -> honestly(() -> create.accept(vendor, trial.id()))));
    }

    @Test
    void undoingDeclaresACompensation() {
        Explorer.Operation booking = trial -> {
            cards.createOnce(trial.id());
            if (works(() -> rooms.createOnce(trial.id()))) {
                return Claim.SUCCEEDED;
            }
            remote.put("refund", "{}");
            return Claim.FAILED;
        };
        Explorer roomsFail = brief("responds-with:503").targets(ROOMS);

        assertThat(kinds(roomsFail.explore(booking))).contains("false_failure");
        roomsFail.undoing("PUT /records/{id}", "POST /records").explore(booking).assertSafe();
    }

    @Test
    void optionsTakeTheNamesOfTargets() {
        Explorer.Operation withFallback = trial -> works(() -> cards.createOnce(trial.id()))
                ? Claim.SUCCEEDED
                : honestly(() -> spareCards.create(trial.id(), Records.record(trial.id(), 1, "spare")));
        Explorer cardsFail = brief("responds-with:503").targets(CARDS);

        assertThat(kinds(cardsFail.explore(withFallback))).contains("false_success");
        cardsFail
                .interchangeable(CARDS, "rest-client:spare-cards")
                .explore(withFallback)
                .assertSafe();
        cardsFail
                .optionalEffects(CARDS, "rest-client:spare-cards")
                .explore(withFallback)
                .assertSafe();
        assertThatThrownBy(() -> explorer.targets("rest-client:cardz").explore(withFallback))
                .hasMessageContaining(CARDS);
    }

    @Test
    void aFindingsMessageHasTheLineThatReplaysIt() {
        Finding finding = brief("loses-reply")
                .explore(trial -> honestly(() -> cards.createUnkeyed(trial.id())))
                .findings()
                .get(0);

        assertThat(finding.message()).contains("duplicate_effect", CARDS, "only(\"" + finding.plan() + "\")");
    }

    @Test
    void workThatAnExecutorDoesAfterTheSuccessIsSeen() {
        Runnable othersWork = () -> courier.later(() -> LockSupport.parkNanos(50_000_000));

        Exploration exploration = brief("loses-reply").beforeEach(othersWork).explore(trial -> {
            courier.later(() -> {
                if (!works(() -> cards.createUnkeyed(trial.id()))) {
                    cards.createUnkeyed(trial.id());
                }
            });
            return Claim.SUCCEEDED;
        });

        assertThat(kinds(exploration)).contains("duplicate_effect");
    }

    @Test
    void aStoredPlanReplaysOnATargetThatAppearsAtItsFirstCall() {
        URI address = URI.create(upstream.replace("localhost", "late.localhost"));

        Exploration replay = explorer.only("loses-reply on rest-client:" + Late.class.getName() + " POST /records #1")
                .explore(trial -> honestly(() -> QuarkusRestClientBuilder.newBuilder()
                        .baseUri(address)
                        .build(Late.class)
                        .createUnkeyed(trial.id())));

        assertThat(kinds(replay)).contains("duplicate_effect");
    }
}
