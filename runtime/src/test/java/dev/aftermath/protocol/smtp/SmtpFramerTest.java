package dev.aftermath.protocol.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.effect.RecordChange;
import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
            assertThat(dialogue.history().events(RecordChange.class))
                    .singleElement()
                    .extracting(RecordChange::identity)
                    .asString()
                    .startsWith("a@example.test ");
            assertThat(dialogue.bodies())
                    .contains("|Subject: Hi\r\n\r\n.\r\nQUIT\r\n|")
                    .doesNotContain("hunterTwo", "c2hvcA");
        }
    }

    @Test
    void theServerClosesAfterA421() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).fault("fails-with:421")) {
            assertThat(dialogue.client("NOOP\r\n", "")
                            .server("", "421 Aftermath failed this NOOP\r\n")
                            .clientSeesClose())
                    .isTrue();
            assertThat(dialogue.unsupportedReason("fails-with:250").orElseThrow())
                    .startsWith("'250' is not an SMTP error.");
        }
    }

    @ParameterizedTest
    @MethodSource("dev.aftermath.wire.Dialogue#seeds")
    void aLateGreetingAnswersNoCommandAndABareLineFeedEndsNoMail(int seed) throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), seed)) {
            dialogue.client("RCPT TO:<@relay.test:\"a>b\"@example.test>\r\n")
                    .server("220-hello\r\n220 ready\r\n250\r\n")
                    .client("DATA\t\r\n")
                    .server("354 go\r\n")
                    .client("\r\nline\n.\r\nQUIT\r\n.\r\n")
                    .server("250 queued\r\n");
            assertThat(dialogue.calls()).containsExactly("RCPT \"a>b\"@example.test -> 250", "DATA -> 250");
        }
    }

    @Test
    void aLineOfTheTextIsNoSubject() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).server("220 ready\r\n")) {
            for (String text : List.of("Subject: a", "Subject: b")) {
                dialogue.client("DATA\r\n")
                        .server("354 go\r\n")
                        .client("To: a\r\n\r\n" + text + "\r\n.\r\n")
                        .server("250 ok\r\n");
            }
            List<RecordChange> mails = dialogue.history().events(RecordChange.class);
            assertThat(mails.get(0).identity()).isEqualTo(mails.get(1).identity());
        }
    }

    @ParameterizedTest
    @CsvSource({"<1@shop>, Hello, true", "<2@shop>, Hello, false", "<1@shop>, Goodbye, false"})
    void aMailThatIsSentAgainWithItsIdAndContentIsTheSameRecord(String id, String text, boolean same)
            throws IOException {
        String mail = """
                Date: %3$s Jan 2030 10:00 +0000
                Message-ID:
                 %1$s
                Content-Type: multipart/mixed; boundary="part %3$s"

                --part %3$s
                Content-Type: multipart/alternative; boundary=inner%3$s

                --inner%3$s

                %2$s
                --inner%3$s--
                --part %3$s--
                .
                """.replace("\n", "\r\n");
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).server("220 ready\r\n")) {
            for (String sent : List.of(mail.formatted("<1@shop>", "Hello", 1), mail.formatted(id, text, 2))) {
                dialogue.client("DATA\r\n").server("354 go\r\n").client(sent).server("250 ok\r\n");
            }
            List<RecordChange> mails = dialogue.history().events(RecordChange.class);
            assertThat(mails.get(0).record().equals(mails.get(1).record())).isEqualTo(same);
        }
    }

    @Test
    void aCredentialThatIsSentUnaskedNamesNoCall() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0)) {
            dialogue.server("220 ready\r\n").client("AUTH LOGIN\r\naHVudGVy\r\n");
            assertThat(dialogue.calls()).containsExactly("AUTH -> no reply", "CONNECTION -> no reply");
        }
    }

    @Test
    void nothingBehindA421ReachesTheServer() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).fault("fails-with:421 on:RCPT")) {
            dialogue.server("220 ready\r\n")
                    .client("MAIL FROM:<>\r\nRCPT TO:<a@example.test>\r\nDATA\r\n", "MAIL FROM:<>\r\n")
                    .server("250 ok\r\n", "250 ok\r\n421 Aftermath failed this RCPT\r\n");

            assertThat(dialogue.serverSeesClose()).isTrue();
        }
    }

    @Test
    void aMailBehindAFailedResetDoesNotGoToTheEarlierRecipients() throws IOException {
        try (Dialogue dialogue = new Dialogue(new SmtpProtocol(), 0).fault("fails-with:451 on:RSET")) {
            dialogue.server("220 ready\r\n")
                    .client("RSET\r\nMAIL FROM:<>\r\n")
                    .server("250 reset\r\n250 ok\r\n", "451 Aftermath failed this RSET\r\n250 ok\r\n");
        }
    }
}
