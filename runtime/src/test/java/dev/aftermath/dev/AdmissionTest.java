package dev.aftermath.dev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.StoppedClock;
import dev.aftermath.redact.TrialIds;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {

    private final History history = History.whole(new StoppedClock());
    private final Admission admission = new Admission(new Recorder(history));
    private final List<String> served = new ArrayList<>();

    private void send(String method, String path, String headers, int port) {
        admission.admit(new Admission.Request(method, path, path + " " + headers, port), () -> served.add(path));
    }

    @Test
    void onlyOtherPeoplesWritesWaitForAnExperiment() {
        admission.close();
        admission.letIn(port -> port == 7);
        history.begin("self", new RequestHead("POST", "/proxied?a=1", "POST /proxied", true, Headers.NONE, 0));

        send("POST", "/first", "", 1);
        send("GET", "/read", "", 1);
        send("POST", "/callback", "Order: " + TrialIds.of(1), 1);
        send("POST", "/direct", "", 7);
        send("POST", "/proxied", "", 1);
        send("DELETE", "/second", "", 1);

        assertThat(served).containsExactly("/read", "/callback", "/direct", "/proxied");
        admission.open();
        assertThat(served).endsWith("/proxied", "/first", "/second");
    }
}
