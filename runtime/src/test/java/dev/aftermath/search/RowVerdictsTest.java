package dev.aftermath.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.check.Audit;
import dev.aftermath.check.Histories;
import dev.aftermath.check.Violation;
import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Verdicts on what a database committed. A run is its transactions, with semicolons between them. {@code +orders:a} inserts
 * with the values a, {@code ~} updates and {@code -} deletes. A transaction that ends in {@code !} loses its reply.
 */
class RowVerdictsTest {
    private static final Map<Character, Effect.Kind> KINDS =
            Map.of('+', Effect.Kind.CREATE, '~', Effect.Kind.UPDATE, '-', Effect.Kind.CANCEL);

    private static Trace run(Claim claim, String transactions) {
        History history = Histories.empty();
        Injector injector = new Injector("db", new Recorder(history), Set.of());
        int occurrence = 0;
        for (String transaction : transactions.split(";", -1)) {
            CallRecord call = history.begin("db", new RequestHead("COMMIT", "", "COMMIT", true, Headers.NONE, 0));
            history.append(new TrialEvent.Named(call, new CallName("db", "COMMIT", 1, ++occurrence)));
            Stream.of(transaction.split("[ !]"))
                    .filter(write -> !write.isEmpty())
                    .forEach(write -> {
                        String sql = write.replaceFirst(":.*", "");
                        history.append(new Change(
                                call,
                                KINDS.getOrDefault(sql.charAt(0), Effect.Kind.UPDATE),
                                sql.substring(1),
                                sql + " $1",
                                write,
                                1));
                    });
            call.upstreamAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
            if (transaction.endsWith("!")) {
                injector.reserve(Fault.parse("loses-reply"), "loses-reply").strike(call);
            } else {
                call.clientAnswered(call.upstreamReply());
            }
            call.finish();
        }
        history.append(new TrialEvent.Claimed(1, claim));
        return new Trace(history.entries(), target -> false, call -> false);
    }

    private static List<String> resources(String kind, String faultFree, Trace trial) {
        return new Judge(run(Claim.SUCCEEDED, faultFree), Model.STRICT)
                .violations(trial).stream()
                        .filter(violation -> violation.kind().equals(kind))
                        .map(Violation::resource)
                        .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +orders -carts                    | +orders -carts!                        | orders carts
            -carts                            | -carts!                                | carts
            +orders                           | +orders!; +errors                      | orders
            +orders +lines                    | +orders +lines!; -orders               | ''
            +locks; +orders; -locks           | +locks; +orders!; -locks               | orders
            +orders +lines; ; ~orders:paid    | +orders +lines; !; ~orders:failed      | ''
            +orders; ; ~orders:paid           | !; +orders; !; ~orders:failed          | ''
            +orders ~stock; ; ~orders:paid    | +orders ~stock; !; ~orders:failed      | stock
            +orders; ~orders:paid;            | +orders; ~orders:paid; !               | orders
            +orders; ~orders:paid             | +orders; ~orders:paid!                 | orders
            ~stock:a ~stock:b;                | ~stock:a ~stock:b; !; ~stock:c ~stock:d | ''
            ~stock:a;                         | ~stock:a!; ~stock:a                    | stock
            """)
    void aFailureMustUndoEachRow(String faultFree, String trial, String stays) {
        assertThat(String.join(" ", resources("false_failure", faultFree, run(Claim.FAILED, trial))))
                .isEqualTo(stays);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +lines                | +lines!; -lines +lines                          | ''
            +locks +orders -locks | +locks +orders -locks!; +locks +orders -locks   | orders
            +outbox; -outbox      | +outbox!; +outbox; -outbox -outbox              | outbox
            """)
    void aRowThatWasDeletedIsNotRepeatedByTheNext(String faultFree, String transactions, String repeated) {
        Trace trial = run(Claim.SUCCEEDED, transactions);

        assertThat(String.join(" ", resources("duplicate_effect", faultFree, trial)))
                .isEqualTo(repeated);
        assertThat(String.join(
                        " ",
                        Audit.violations(trial.entries()).stream()
                                .map(Violation::resource)
                                .toList()))
                .isEqualTo(repeated);
    }

    @Test
    void theRemedyForADuplicateRowIsNoHeader() {
        assertThat(Audit.failure(run(Claim.SUCCEEDED, "+orders!; +orders").entries())
                        .orElseThrow())
                .endsWith(
                        "Store the work under a unique key that is made from its business identity, and skip it where that key is there.");
    }

    @Test
    void aRowThatOnlyTheFirstRunMakesIsAGapAndNoFinding() {
        AtomicBoolean first = new AtomicBoolean(true);
        TrialRunner runner = (plan, judge) -> run(
                Claim.SUCCEEDED,
                first.getAndSet(false) ? "+customers +orders" : plan.size() == 0 ? "+orders" : "+orders!");

        Outcome outcome = Search.explore(
                Model.scope(1, 10, Scope.Shard.ALL, "loses-reply"),
                Model.STRICT,
                runner,
                (trials, plan, findings) -> {});

        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.gaps())
                .singleElement()
                .asString()
                .startsWith("The fault-free run had an effect on customers only the first time");
    }

    @ParameterizedTest
    @CsvSource({"postgresql, 'resets,loses-reply,loses-reply always'", "kafka, 'resets,loses-reply'"})
    void aKafkaProducerIsNotFaultedForAsLongAsItTries(String protocol, String offers) {
        Attempt write = run(Claim.SUCCEEDED, "+orders").attempts().get(0);

        assertThat(Menu.standard(target -> protocol).offers(write))
                .map(PlannedFault::toString)
                .containsExactly(offers.split(","));
    }
}
