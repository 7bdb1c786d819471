package dev.aftermath.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Claim;
import dev.aftermath.check.Script;
import dev.aftermath.check.Trace;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.RunId;
import dev.aftermath.history.StoppedClock;
import dev.aftermath.history.TrialEvent;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {

    private final History history = History.whole(new StoppedClock().set(Instant.ofEpochSecond(3)));

    @Test
    void tellsALostReplyAndKeepsSecretsOut() {
        CallRecord call = history.begin(
                "payments",
                new RequestHead("POST", "/charges?api_key=hunter2", "POST /charges", true, Headers.NONE, 0));
        JsonNode charge = new ObjectMapper().createObjectNode().put("card_token", "hunter2");
        history.append(RecordChange.created(
                Origin.of("payments", "/charges", Origin.Trait.REMOTE), RecordId.unique("7"), call, charge));
        history.append(new Event.Struck("payments", call, "label", "loses-reply"));
        call.finish();
        history.append(new TrialEvent.Claimed(RunId.ofCaller(1), Claim.FAILED, 0));

        List<Timeline.Line> lines = Timeline.of(history.entries());

        assertThat(lines)
                .containsExactly(
                        new Timeline.Line(1, 0, Timeline.Kind.ATTEMPT, "payments", "POST /charges?api_key=***"),
                        new Timeline.Line(2, 0, Timeline.Kind.EFFECT, "payments", "Created /charges for 7"),
                        new Timeline.Line(3, 0, Timeline.Kind.FAULT, "payments", "loses-reply"),
                        new Timeline.Line(4, 0, Timeline.Kind.NO_REPLY, "payments", "No reply to POST /charges"),
                        new Timeline.Line(5, 0, Timeline.Kind.CLAIM, null, "Run 1 claims FAILED", "caller"));
    }

    @Test
    void onlyAnHttpReplyHasAStatus() {
        Trace trace = new Script(1).play("+orders#1; POST /charges").claiming(Claim.SUCCEEDED);

        assertThat(Timeline.of(trace.entries()))
                .filteredOn(line -> line.kind() == Timeline.Kind.REPLY)
                .extracting(Timeline.Line::text)
                .containsExactly("COMMIT: ok", "POST /charges: 200");
    }
}
