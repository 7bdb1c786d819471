package dev.aftermath.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {

    private static final CallShape INSERT =
            new CallShape("db", new RequestHead("INSERT", "t", "INSERT", true, Headers.NONE, 0), Long::toString);
    private static final CallRecord.ReplyHead OK = new CallRecord.ReplyHead(200, Headers.NONE);

    @Test
    void callsThatAreAppendedOnceEndedKeepTheirPlace() {
        History history = History.bounded(new StoppedClock());
        history.appendEnded(INSERT, 7, 5, 25, OK);
        history.begin("crm", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        history.appendEnded(INSERT, 8, 5, 25, CallRecord.ReplyHead.NONE);

        assertThat(history.calls())
                .extracting(call -> call.id() + " " + call + " " + call.body() + " " + call.finished())
                .containsExactly(
                        "1 INSERT t -> 200 7 true", "2 GET / -> no reply  false", "3 INSERT t -> no reply 8 true");
        assertThat(history.calls().get(0).duration()).hasNanos(20);
    }

    @Test
    void thoseBeyondTheBoundAreStillCounted() {
        History history = History.bounded(new StoppedClock());
        history.begin("db", INSERT.head()).finish();
        for (int i = 1; i <= 123_456; i++) {
            history.appendEnded(INSERT, i, 5, 25, OK);
        }

        List<CallRecord> kept = history.calls();
        assertThat(history.cut()).isTrue();
        assertThat(kept.get(kept.size() - 1).body()).isEqualTo("123456");
        assertThat(kept.size() + history.droppedCalls("db").get("INSERT")).isEqualTo(123_457);
    }

    @Test
    void entriesAreTakenOnceAndNeverFromUnderAnOpenCall() {
        History history = History.whole(new StoppedClock());
        CallRecord call = history.begin("crm", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        assertThat(history.takeIfQuiet()).isEmpty();
        call.finish();
        assertThat(history.takeIfQuiet())
                .extracting(Entry::event)
                .containsExactly(new Event.Sent(call), new Event.Finished(call));
        assertThat(history.entries()).isEmpty();
    }
}
