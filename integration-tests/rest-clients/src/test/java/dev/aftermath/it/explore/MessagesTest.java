package dev.aftermath.it.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import io.quarkus.bootstrap.logging.InitialConfigurator;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MessagesTest extends Exploring {
    private static String failure(Exploration exploration) {
        return catchThrowable(exploration::assertSafe)
                .getMessage()
                .replace(exploration.report().toString(), "REPORT")
                .replaceAll("trial-\\w{12}", "ID")
                .replaceAll("\\d+ s (were|sat)", "N s $1");
    }

    @Test
    void aFailureTellsTheStory() throws IOException {
        Exploration exploration = explorer.depth(1).explore(trial -> honestly(() -> cards.createUnkeyed(trial.id())));

        assertThat(failure(exploration)).isEqualTo("""
                Exploring found 1 problem in 21 trials.

                duplicate_effect at rest-client:cards, with 1 fault
                  2 records of /records were live at once for 'ID'.
                  1. rest-client:cards POST /records -> no reply [fault: loses-reply]
                  2. rest-client:cards commits: create in /records
                  3. the caller is told UNKNOWN
                  4. rest-client:cards POST /records -> 201
                  5. rest-client:cards commits: create in /records
                  6. the caller is told SUCCEEDED
                  Next: Send one Idempotency-Key, made from the business identity, with every attempt.
                  Replay: explorer.only("loses-reply on rest-client:cards POST /records #1")

                Covered: 1 call, 20 plans, depth 1. Tried: resets, responds-with, loses-reply, commits-then-responds-with, delivers-late, hangs, holds, repeats, overlaps, races, crashes. Left out: plans of more than 1 fault.
                Waits: N s were skipped, and N s sat out for work that no timer stands for.
                Report: REPORT""");
        assertThat(exploration.report())
                .isRegularFile()
                .endsWithRaw(Path.of("aftermath", "MessagesTest.aFailureTellsTheStory", "report.html"));
        JsonNode report = new ObjectMapper()
                .readTree(exploration.report().resolveSibling("report.json").toFile());
        assertThat(report.path("grid"))
                .hasSize(20)
                .filteredOn(cell -> !cell.path("findings").isEmpty())
                .allMatch(cell -> report.path("runs").has(cell.path("run").asText()))
                .extracting(cell -> cell.path("fault").asText())
                .containsExactly(
                        "loses-reply",
                        "commits-then-responds-with:504",
                        "delivers-late",
                        "holds",
                        "loses-reply always",
                        "loses-reply then responds-with:503",
                        "repeats",
                        "crashes at:reply");
    }

    @Test
    void aPassSaysWhatWasLeftOut() {
        Exploration exploration = explorer.menu("resets")
                .targets(Records.Cards.class)
                .ignoring("unsafe_retry")
                .optionalEffects(Records.Rooms.class)
                .explore(trial -> honestly(() -> {
                    rooms.find(trial.id());
                    cards.find(trial.id());
                }));

        assertThat(exploration.toString()).startsWith("""
                Exploring found nothing in 3 trials.
                Covered: 2 calls, 2 plans, depth 2. Tried: resets. Left out: faults on rest-client:rooms, optional effects on rest-client:rooms, unsafe_retry, races, crashes.""");
    }

    @Test
    void noEvidenceIsNoPass() {
        AtomicBoolean used = new AtomicBoolean();
        Explorer.Operation reads = trial -> honestly(() -> cards.find(trial.id()));

        assertThat(failure(explorer.explore(trial -> Claim.SUCCEEDED))).startsWith("""
                Exploring found nothing in 1 trial, and is incomplete.
                The fault-free run made no call through a proxy, so there is nothing to fault.""");
        assertThat(failure(explorer.explore(trial -> Claim.ofStatus(status(() -> cards.cancel("none"))))))
                .contains("The fault-free run failed: it claimed FAILED.")
                .containsPattern("1. rest-client:cards .* -> 404\n  2. the caller is told FAILED");
        assertThat(failure(explorer.explore(trial -> trial.claim())))
                .contains("The fault-free run failed. The operation threw java.lang.IllegalStateException:"
                        + " trial.claim() has no answer until the trial has settled. Ask in explorer.check(...).");
        assertThat(failure(explorer.explore(trial -> used.getAndSet(true) ? Claim.FAILED : reads.run(trial))))
                .contains("The fault-free run worked only once. It claimed FAILED instead of SUCCEEDED.");
        assertThat(failure(explorer.targets(Records.Rooms.class).explore(reads)))
                .contains("It called only rest-client:cards. Name one of those in targets(...).");
        assertThat(failure(explorer.maxTrials(3).explore(reads))).contains("The budget of 3 trials ran out");
        assertThat(failure(explorer.only("resets on rest-client:cards GET /records #2")
                        .explore(reads)))
                .contains("A planned fault didn't strike");
    }

    @Test
    void credentialsInAnExceptionStayOutOfMessageAndReport() {
        Exploration exploration = explorer.explore(trial -> {
            throw new IOException("Can't reach http://ada:synthetic-1@localhost/x?token=synthetic-2");
        });

        assertThat(failure(exploration)).contains("token=***").doesNotContain("synthetic-");
        assertThat(exploration.report()).content(UTF_8).doesNotContain("synthetic-1", "synthetic-2");
    }

    @Test
    void credentialsInAnIdentityStayOutOfMessageAndReport() {
        String hook = "https://ada:synthetic-1@localhost/x?token=synthetic-2";
        Exploration exploration = explorer.depth(1)
                .menu("loses-reply")
                .explore(trial -> honestly(() -> {
                    cards.find(hook);
                    cards.createUnkeyed(hook);
                }));

        assertThat(failure(exploration))
                .contains("for 'https://***@localhost/x?token=***'")
                .doesNotContain("synthetic-");
        assertThat(exploration.report()).content(UTF_8).doesNotContain("synthetic-1", "synthetic-2");
    }

    @Test
    void aQueryShowsNoValueInAReport() {
        String value = "00112233445566778899aabbccddeeff";
        Exploration exploration = explorer.depth(1).menu("resets").explore(trial -> honestly(() -> cards.find(value)));

        assertThat(List.of(exploration.report(), exploration.report().resolveSibling("report.json")))
                .allSatisfy(
                        file -> assertThat(file).content(UTF_8).contains("=***").doesNotContain(value));
    }

    @Test
    void badOptionsAreRefusedAtOnce() {
        assertThatThrownBy(() -> explorer.depth(0)).hasMessage("depth must be at least 1, but is 0.");
        assertThatThrownBy(() -> explorer.menu("looses-reply"))
                .hasMessageContaining("'looses-reply' is not an action.");
        assertThatThrownBy(() -> explorer.ignoring("duplicates"))
                .hasMessageStartingWith(
                        "'duplicates' is not a kind of finding. Choose from: duplicate_effect, false_success,");
        assertThatThrownBy(() -> explorer.shard(3, 2)).hasMessageStartingWith("There is no shard 3 of 2.");
        assertThatThrownBy(() -> explorer.targets(String.class))
                .hasMessageStartingWith("java.lang.String is not a target.");
        assertThatThrownBy(() -> explorer.interchangeable(Records.Cards.class))
                .hasMessage("The number of clients in interchangeable(...) must be at least 2, but is 1.");
    }

    @Test
    void anActionThatTheProtocolLacksIsRefused() {
        assertThatThrownBy(() ->
                        explorer.menu("fails-with:40001").explore(trial -> honestly(() -> cards.find(trial.id()))))
                .hasMessageStartingWith(
                        "Can't try 'fails-with:40001 on rest-client:cards GET /records #1': HTTP has statuses, not error codes.");
    }

    @Test
    void nothingIsLeftForTheRestOfTheTest() {
        explorer.depth(1).explore(trial -> honestly(() -> cards.createUnkeyed("same")));

        assertThat(cards.find("same")).isEqualTo("[]");
        cards.createUnkeyed("same");
        assertThat(effects.all()).hasSize(1);
    }

    @Test
    void aCallThatWasCancelledIsNotSaidToLackATimeOut() {
        Explorer.Operation both = trial -> Uni.combine()
                .all()
                .unis(
                        cards.createLater(trial.id(), Records.record(trial.id())),
                        rooms.createLater(trial.id(), Records.record(trial.id())))
                .with(replies -> Claim.SUCCEEDED)
                .onFailure()
                .recoverWithItem(Claim.UNKNOWN)
                .await()
                .indefinitely();

        Exploration exploration =
                explorer.without("races", "overlaps", "crashes").explore(both);

        assertThat(exploration.toString()).contains("found nothing").doesNotContain("no time-out");
    }

    @Test
    void aSearchLogsAnErrorOnceAndAReplayEachTime() {
        Logger log = Logger.getLogger("shop.Checkout");
        Explorer.Operation complains = trial -> {
            Claim claim = honestly(() -> cards.createOnce(trial.id()));
            log.log(Level.SEVERE, "It is " + claim, new IllegalStateException());
            return claim;
        };
        AtomicInteger written = new AtomicInteger();
        Handler console = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                written.addAndGet(log.getName().equals(record.getLoggerName()) ? 1 : 0);
            }
        };
        InitialConfigurator.DELAYED_HANDLER.addHandler(console);
        try {
            explorer.depth(1).menu("resets").explore(complains).assertSafe();
            assertThat(written).hasValue(1);
            explorer.only("resets on rest-client:cards POST /records #1").explore(complains);
            assertThat(written).hasValueGreaterThan(3);
        } finally {
            InitialConfigurator.DELAYED_HANDLER.removeHandler(console);
        }
    }
}
