package dev.aftermath.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.PathTemplate;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.StoppedClock;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.report.Timeline;
import dev.aftermath.trial.Plan;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String RANDOM = "aB3dE5fG7hJ9kL1mN2pQ4rS6";
    private static final String UUID = "123e4567-e89b-42d3-a456-426614174000";

    private final History history = History.whole(new StoppedClock());

    private static HttpProtocol client(String template) {
        return new HttpProtocol(List.of(new HttpProtocol.Operation("POST", new PathTemplate(template))));
    }

    private CallRecord post(String template, String target) {
        CallRecord call = history.begin("chat", client(template).describe("POST", target, "", Headers.NONE, 0));
        call.finish();
        return call;
    }

    private List<String> timeline() {
        return Timeline.of(history.entries()).stream().map(Timeline.Line::text).toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "/services/T0000/B0000/XXXXXXXXXXXXXXXXXXXXXXXX | /services/***/***/***",
                "/bot123:TOKEN/sendMessage | /***/sendMessage",
                "/hooks/" + UUID + " | /hooks/***",
                "/hooks/qWeRtYuIoP/run | /hooks/***/run",
                "/users/ann@shop.invalid | /users/***",
                "/cart;sid=abc | /***",
                "/weather?appid=00112233445566778899aabbccddeeff&pw=it's&q= | /weather?appid=***&pw=***&q=",
                "/a?hunter2&c2VjcmV0==&filter[name]=x | /a?***&***&filter[name]=***",
                "https://me:p@ss@host/a?k=1;pw=3#t=2 | https://***@host/a?k=***#t=***",
                "/a?back=https://host/b?token=1 | /a?back=***",
                "jdbc:sqlserver://host;password=x | jdbc:sqlserver://host***",
                "Timed out on POST /hooks/7?pw=x, at 'http://host:80/k9'. | Timed out on POST /hooks/***?pw=***, at 'http://host:80/***'.",
                "No route to chat.invalid/hooks/7 or weather?pw=x | No route to chat.invalid/hooks/*** or weather?pw=***",
                "Refused api_key=abc | Refused api_key=***"
            })
    void masksEveryValueOfAUrl(String text, String shown) {
        assertThat(Secrets.url(text)).isEqualTo(shown);
        assertThat(Secrets.url(shown)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/orders/trial-0123456789ab/lines?order=trial-0123456789ab",
                "/v2/getCustomerAccountsList",
                "/auth/forgotten-password-form",
                "/api/chat.postMessage/_search/$batch/@me",
                "/bot{token}/sendMessage",
                "application/json;charset=UTF-8 or */* over HTTP/1.1",
                "Connection refused: localhost/127.0.0.1:5432 and /127.0.0.1:80",
                "insert into t values (?,?)"
            })
    void sparesWordsAndTheTrialsId(String text) {
        assertThat(Secrets.url(text)).isEqualTo(text);
    }

    /** With no template, with one that holds the credential, and with one whose variable takes it. */
    @ParameterizedTest
    @CsvSource({
        "/other, " + RANDOM,
        "/other, " + UUID,
        "/other, s3",
        "/hooks/" + RANDOM + "/send, " + RANDOM,
        "/hooks/" + UUID + "/send, " + UUID,
        "/hooks/{name}/send, sesame",
        "/hooks/{rest: .+}, sesame"
    })
    void nothingThatTellsOfACallShowsAValue(String template, String secret) {
        CallRecord call = post(template, "/hooks/" + secret + "/send?pw=" + secret);

        assertThat(timeline())
                .hasSize(2)
                .allSatisfy(line -> assertThat(line).contains("/hooks/").doesNotContain(secret));
        assertThat(call + call.operation() + client(template).operations()).doesNotContain(secret);
        assertThat(call.path()).contains(secret);
    }

    @Test
    void aTemplateShowsItsOwnNamesAndAftermathsIds() {
        OwnIds.issuedWith("grants");
        post("/oauth2/{a}/{b}/{c}", "/oauth2/trial-0123456789ab/grants-7/hunter-2?of=grants-7&pw=hunter-2");

        assertThat(timeline().get(0)).isEqualTo("POST /oauth2/trial-0123456789ab/grants-7/{c}?of=grants-7&pw=***");
    }

    /** The last column is how the first version named the call in a plan. */
    @ParameterizedTest
    @CsvSource({
        "/other, /v2/orders/7/lines, /v2/orders/{id}/lines",
        "/other, /users/ann@shop.invalid, /users/ann@shop.invalid",
        "/2010-04-01/oauth2/{name}, /2010-04-01/oauth2/x, /2010-04-01/oauth2/{name}",
        "/hooks/" + RANDOM + ", /hooks/" + RANDOM + ", /hooks/***",
        "/hooks/" + UUID + ", /hooks/" + UUID + ", /hooks/" + UUID
    })
    void aStoredPlanStillNamesItsCall(String template, String path, String stored) {
        Plan plan = Plan.parse("loses-reply on rest-client:chat POST " + stored + " #1");

        assertThat(plan.injections().get(0).call().operation())
                .isEqualTo(post(template, path).operation());
    }

    @ParameterizedTest
    @CsvSource({
        "GET /weather?api_key=open sesame, GET /weather?api_key=***",
        "GET /items/{id: \\d{2}?}/7, GET /items/{id}/***",
        "/weather?api_key=x, /weather?api_key=***",
        "INSERT orders2, INSERT orders2"
    })
    void whatIsTypedToPickCallsLosesItsValues(String typed, String shown) {
        assertThat(Secrets.typedOperation(typed)).isEqualTo(shown);
    }

    @Test
    void aFaultIsLabelledWithoutTheValuesThatPickItsCalls() {
        Injector injector = new Injector("chat", new Recorder(history), Set.of("POST /oauth2/token"));

        assertThat(injector.arm(Fault.parse("resets on:\"GET /hooks/k9?api_key=x\""), null)
                        .label())
                .isEqualTo("resets on:\"GET /hooks/***?api_key=***\"");
        assertThat(injector.arm(Fault.parse("resets on:\"POST /oauth2/token\""), null)
                        .label())
                .isEqualTo("resets on:\"POST /oauth2/token\"");
    }

    @Test
    void aFaultThatCantBeReadIsQuotedWithoutValues() {
        assertThatThrownBy(() -> Fault.parse("resets on:GET /weather?pw=hunter2"))
                .hasMessageContaining("/weather?pw=***")
                .hasNoCause();
    }

    @Test
    void anAuthorIsNoCredential() {
        assertThat(Secrets.field("author", "ann")).isEqualTo("ann");
        assertThat(Secrets.field("authorization", "ann")).isEqualTo(Secrets.MASK);
    }
}
