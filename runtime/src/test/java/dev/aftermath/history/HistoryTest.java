package dev.aftermath.history;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HistoryTest {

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
