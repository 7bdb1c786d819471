package dev.aftermath.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.check.InferredEffects;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.report.Timeline;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String RANDOM = "aB3dE5fG7hJ9kL1mN2pQ4rS6";

    @ParameterizedTest
    @CsvSource({
        "/services/T0000/B0000/XXXXXXXXXXXXXXXXXXXXXXXX, /services/T0000/B0000/***",
        "/bot123:TOKEN/sendMessage, /***/sendMessage",
        "https://chat.invalid/api/webhooks/42/" + RANDOM
                + "?wait=true, https://chat.invalid/api/webhooks/42/***?wait=true",
        "/hooks/00112233445566778899aabbccddeeff/run, /hooks/***/run",
        "/reset-token/00000000-0000-4000-8000-000000000000, /reset-token/***"
    })
    void masksACredentialInAPath(String url, String shown) {
        assertThat(Secrets.url(url)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/orders/00000000-0000-4000-8000-000000000000/lines/trial-0123456789ab",
                "/v2/getCustomerAccountsV2List",
                "/auth/forgotten-password-form",
                "/days/2030-01-01T10:00:00Z/$1",
                "/bot{token}/sendMessage"
            })
    void sparesWordsAndIds(String path) {
        assertThat(Secrets.url(path)).isEqualTo(path);
    }

    /** With no template, with one that holds the credential, and with one that names it. */
    @ParameterizedTest
    @CsvSource({"/other, " + RANDOM, "/hooks/" + RANDOM + "/send, " + RANDOM, "/hooks/{token}/send, s3cret"})
    void nothingThatTellsOfACallShowsIt(String template, String secret) {
        HttpProtocol http = new HttpProtocol(List.of(new HttpProtocol.Operation("POST", new PathTemplate(template))));
        History history = History.whole(new StoppedClock());
        CallRecord call =
                history.begin("chat", http.describe("POST", "/hooks/" + secret + "/send", "", Headers.NONE, 0));
        call.upstreamAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
        call.finish();
        List<Entry> entries = InferredEffects.in(history.entries(), target -> false);

        assertThat(Timeline.of(entries, other -> Optional.empty()))
                .hasSize(3)
                .allSatisfy(line -> assertThat(line.text()).contains("/hooks/").doesNotContain(secret));
        assertThat(call + call.operation() + http.operations()).doesNotContain(secret);
        assertThat(call.path()).contains(secret);
    }
}
