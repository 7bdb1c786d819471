package dev.aftermath.leads.harness.n8n;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.appointments.WorkClaim;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutionTest {

    private static String output(String status, String error, String lastOutput) {
        return """
                n8n Task Broker ready
                {
                  "data": {
                    "resultData": {%s
                      "runData": {"Start": [], "Last": [{"data": {"main": [[{"json": %s}]]}}]},
                      "lastNodeExecuted": "Last"
                    }
                  },
                  "status": "%s"
                }
                A last log line
                """.formatted(error, lastOutput, status);
    }

    @Test
    void readsTheClaimBetweenLogLines() {
        assertThat(Execution.of(output("success", "", "{\"state\": \"blocked\"}")))
                .isEqualTo(new Execution("success", List.of("Start", "Last"), WorkClaim.State.BLOCKED, null));
    }

    @Test
    void anErrorOutweighsAClaim() {
        assertThat(Execution.of(output(
                                "error", "\"error\": {\"message\": \"socket hang up\"},", "{\"state\": \"complete\"}"))
                        .error())
                .isEqualTo("n8n stopped at the node 'Last': socket hang up");
    }

    @Test
    void aWorkflowThatEndsEarlyClaimsNothing() {
        assertThat(Execution.of(output("success", "", "{}")).error())
                .isEqualTo("The last node to run, 'Last', gave no state of 'complete' or 'blocked'");
    }

    @Test
    void silenceIsNoSuccess() {
        assertThat(Execution.of("Execution was successful").error()).isEqualTo("n8n printed no execution record");
    }
}
