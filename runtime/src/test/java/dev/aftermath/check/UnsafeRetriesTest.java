package dev.aftermath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.history.CallName;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.protocol.http.HttpProtocol;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UnsafeRetriesTest {

    private final History history = Histories.empty();
    private final HttpProtocol http = new HttpProtocol(List.of());

    @Test
    void aRetryAfterAPendingClaimMustWait() {
        send(1, 429);
        history.append(new TrialEvent.Claimed(RunId.ofCaller(1), Claim.PENDING, 202));
        send(2, 201);

        assertThat(violations()).extracting(Violation::kind).containsExactly(Kind.UNSAFE_RETRY);
    }

    private void send(int occurrence, int status) {
        CallRecord call = history.begin("shop", http.describe("POST", "/charges", "", Headers.NONE, 0));
        history.append(new TrialEvent.Named(
                call,
                new CallName("shop", "POST /charges", RunId.ofCaller(1), occurrence),
                http.semantics(),
                true,
                1,
                true));
        call.clientAnswered(new CallRecord.ReplyHead(status, Headers.of(Map.of("Retry-After", "60"))));
        call.finish();
    }

    private List<Violation> violations() {
        return new UnsafeRetries().check(Trace.of("trial", history.entries())).violations();
    }
}
