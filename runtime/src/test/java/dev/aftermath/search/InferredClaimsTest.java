package dev.aftermath.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.check.Histories;
import dev.aftermath.check.Violation;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Claims against writes that are known only from the wire. */
class InferredClaimsTest {
    /** Takes requests such as {@code PUT /orders/7 paid}, whose last word is the status that they write. */
    private static Trace run(Claim claim, List<String> requests) {
        History history = Histories.empty();
        for (String request : requests) {
            String[] words = (request.strip() + " new").split(" ");
            String operation = words[0] + " " + Ids.template(words[1].replaceFirst("\\?.*", ""));
            CallRecord call =
                    history.begin("shop", new RequestHead(words[0], words[1], operation, true, Headers.NONE, 0));
            history.append(new TrialEvent.Named(call, new CallName("shop", operation, 1, (int) call.id())));
            call.requestBody().append(UTF_8.encode("{\"status\":\"" + words[2] + "\"}"));
            call.upstreamAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
            call.clientAnswered(call.upstreamReply());
            call.finish();
        }
        history.append(new TrialEvent.Claimed(1, claim));
        return new Trace(history.entries(), target -> false, call -> false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST /orders, POST /seats         | DELETE /orders/7                     | /seats
            POST /orders, POST /seats         | DELETE /orders/7, DELETE /seats/1    |
            POST /orders, POST /seats         | POST /orders/7/cancel                | /seats
            POST /seats a, POST /seats b      | DELETE /seats/1, DELETE /seats/1     | /seats
            POST /seats a, POST /seats b      | DELETE /seats/1, DELETE /seats/2     |
            POST /seats a, POST /seats b      | DELETE /seats?order=7                |
            PUT /seats/1, PUT /seats/2        | DELETE /seats/2, DELETE /seats/3     | /seats
            PUT /seats/1, PUT /seats/2        | PUT /seats/2 freed                   | /seats
            PUT /seats/1, PUT /seats/2        | PUT /seats/2 freed, PUT /seats/1 freed |
            POST /orders, POST /orders/7/lines | DELETE /orders/7                    |
            POST /orders, PATCH /orders/7     | PATCH /orders/7 failed               |
            POST /charges, POST /seats        | POST /refunds                        | /seats
            POST /seats, POST /charges        | POST /refunds, DELETE /seats/1       |
            """)
    void aFailureMustUndoEachWrite(String writes, String compensations, String stays) {
        Judge judge = new Judge(run(Claim.SUCCEEDED, List.of(writes.split(","))), Model.STRICT);
        Trace failed = run(Claim.FAILED, List.of((writes + "," + compensations).split(",")));

        assertThat(judge.violations(failed))
                .extracting(Violation::message)
                .containsExactlyElementsOf(Stream.ofNullable(stays)
                        .map(resource -> "Failure was claimed, but an effect on " + resource
                                + " stays (inferred from the wire).")
                        .toList());
    }
}
