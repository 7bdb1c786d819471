package dev.aftermath.wire.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.Change;
import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SmtpFramerTest {
    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), seed)) {
            dialogue.server("220 ready\r\n")
                    .client("EHLO shop\r\n")
                    .server("250-hello\r\n250 PIPELINING\r\n")
                    .client("AUTH LOGIN c2hvcA==\r\n")
                    .server("334 UGFzc3dvcmQ6\r\n")
                    .client("hunterTwo\r\n")
                    .server("235 ok\r\n")
                    .client(
                            "MAIL FROM:<shop@example.test>\r\nRCPT TO:<a@example.test>\r\nRCPT TO:<b@example.test>\r\nDATA\r\n")
                    .server("250 ok\r\n250 ok\r\n550 no\r\n354 go\r\n")
                    .client("Subject: Hi\r\n\r\n..\r\nQUIT\r\n.\r\nQUIT\r\n")
                    .server("250 queued\r\n221 bye\r\n");

            assertThat(dialogue.calls())
                    .containsExactly(
                            "EHLO -> 250",
                            "AUTH -> 235",
                            "MAIL shop@example.test -> 250",
                            "RCPT a@example.test -> 250",
                            "RCPT b@example.test -> 550",
                            "DATA -> 250",
                            "QUIT -> 221");
            assertThat(dialogue.history().events(Change.class))
                    .singleElement()
                    .extracting(Change::identity)
                    .asString()
                    .startsWith("a@example.test ");
            assertThat(dialogue.bodies()).contains("Subject: Hi").doesNotContain("hunterTwo", "c2hvcA");
        }
    }

    @Test
    void theServerClosesAfterA421() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).fault("fails-with:421")) {
            assertThat(dialogue.client("NOOP\r\n", "")
                            .server("", "421 Aftermath failed this NOOP\r\n")
                            .clientSeesClose())
                    .isTrue();
            assertThat(dialogue.objection("fails-with:250").orElseThrow()).startsWith("'250' is not an SMTP error.");
        }
    }

    @Test
    void startTlsEndsTheFraming() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0)) {
            dialogue.client("STARTTLS\r\n")
                    .server("220 go\r\n")
                    .client("\026\003")
                    .server("\026");
            assertThat(dialogue.objection("loses-reply").orElseThrow()).startsWith("its session is encrypted");
        }
    }
}
