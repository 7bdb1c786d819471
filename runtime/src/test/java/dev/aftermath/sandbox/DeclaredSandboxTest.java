package dev.aftermath.sandbox;

import static dev.aftermath.Effect.Kind.CANCEL;
import static dev.aftermath.Effect.Kind.CREATE;
import static dev.aftermath.Effect.Kind.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Sandbox;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.check.Audit;
import dev.aftermath.check.Histories;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Field;
import dev.aftermath.history.Recorder;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.logging.Handler;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeclaredSandboxTest {
    private static final String PROPERTY = "quarkus.aftermath.sandboxes.payments";

    private final Recorder recorder = new Recorder(Histories.empty());
    private DeclaredSandbox sandbox = sandbox(null, charges(false));

    private static Declaration charges(boolean rejectsStale) {
        return new Declaration(
                PROPERTY + ".charges",
                "/charges",
                List.of(new Field("orderId")),
                Optional.of(new Field("revision")),
                rejectsStale,
                Optional.of("POST /charges/{id}/refund"),
                Map.of("status", "succeeded", "paid", "true"));
    }

    private static Declaration plain(String name, String path, String... identity) {
        return new Declaration(
                PROPERTY + "." + name,
                path,
                Stream.of(identity).map(Field::new).toList(),
                Optional.empty(),
                false,
                Optional.empty(),
                Map.of());
    }

    private DeclaredSandbox sandbox(Sandbox bean, Declaration... declared) {
        return new DeclaredSandbox(
                PROPERTY, "rest-client:payments", Api.NONE, List.of(declared), bean, Idempotency.USUAL, recorder);
    }

    private static Sandbox bean(BiFunction<Request, Sandbox.Handler, Reply> behaviour) {
        return new Sandbox() {
            @Override
            public String name() {
                return "payments";
            }

            @Override
            public Reply handle(Request request, Handler declared) {
                return behaviour.apply(request, declared);
            }
        };
    }

    private Reply send(String line, String body, String... key) {
        String[] words = line.split(" ");
        Map<String, String> headers = key.length == 0 ? Map.of() : Map.of("idempotency-key", key[0]);
        return sandbox.handle(new Request(words[0], words[1], headers, body.replace('\'', '"'), 5));
    }

    private static String text(Reply reply) {
        return reply.status() + " " + reply.body().toString().replace('"', '\'');
    }

    private static String error(Reply reply) {
        return reply.status() + " " + reply.body().path("error").asText();
    }

    @Test
    void anIdentityThatIsACredentialStaysOutOfMessages() {
        sandbox = sandbox(null, plain("cards", "/cards", "cardToken"));
        send("POST /cards", "{'cardToken':'synthetic'}");
        send("POST /cards", "{'cardToken':'synthetic'}");

        assertThat(Audit.failure(recorder.history().entries()).orElseThrow())
                .contains("2 records of /cards were live at once for '***'.");
        assertThat(effects().get(0).identity()).isEqualTo("synthetic");
        assertThat(effects().toString()).doesNotContain("synthetic");
    }

    private List<RecordChange> effects() {
        return recorder.history().events(RecordChange.class);
    }

    @Test
    void postEchoesTheBodyWithDefaultsAndAnIdAndNeverDeduplicates() {
        assertThat(text(send("POST /charges", "{'orderId':7,'amount':10.50,'status':null}")))
                .isEqualTo("201 {'orderId':7,'amount':10.50,'status':'succeeded','paid':true,'id':'charges-1'}");
        send("POST /charges/", "{'orderId':'7'}");

        assertThat(effects()).extracting(RecordChange::identity).containsExactly("7", "7");
        assertThat(effects()).extracting(RecordChange::live).containsExactly(1, 2);
        assertThat(effects().get(1).callId()).isEqualTo(5);
    }

    @Test
    void putCreatesReplacesAndCreatesAgainAfterACancellation() {
        assertThat(Stream.of("PUT", "PUT", "DELETE", "DELETE", "GET", "PATCH", "PUT")
                        .map(method -> send(method + " /charges/a%2Fb+c", "{'orderId':7}")
                                .status()))
                .containsExactly(201, 200, 204, 404, 404, 404, 201);
        assertThat(effects()).extracting(RecordChange::kind).containsExactly(CREATE, UPDATE, CANCEL, CREATE);
        assertThat(effects().get(0).after().path("id").asText()).isEqualTo("a/b+c");
    }

    @Test
    void patchMergesAndLeavesEarlierEffectsAsTheyWere() {
        send("PUT /charges/a", "{'orderId':7,'card':{'brand':'x','last':1},'note':'n'}");

        assertThat(text(send("PATCH /charges/a", "{'card':{'last':2},'note':null,'id':'other'}")))
                .isEqualTo("200 {'orderId':7,'card':{'brand':'x','last':2},'paid':true,'status':'succeeded','id':'a'}");
        assertThat(effects().get(0).after().at("/card/last").asInt()).isEqualTo(1);
    }

    @Test
    void aQueryFindsTheLiveRecordsThatMatch() {
        Stream.of("'a b'", "'a b'", "8").forEach(order -> send("POST /charges", "{'orderId':" + order + "}"));
        assertThat(send("POST /charges/charges-1/refund", "").status()).isEqualTo(200);
        assertThat(send("POST /charges/charges-1/refund", "").status()).isEqualTo(404);
        send("PATCH /charges/charges-3", "{'orderId':9}");

        assertThat(send("GET /charges?orderId=a+b", "").body().findValuesAsText("id"))
                .containsExactly("charges-2");
        assertThat(send("GET /charges?orderId=8", "").body()).isEmpty();
        assertThat(send("GET /charges?orderId=9&status=failed", "").body()).isEmpty();
        assertThat(send("GET /charges?orderId=9&orderId=a%20b", "").body()).hasSize(2);
        assertThat(send("GET /charges", "").body()).hasSize(2);
    }

    @Test
    void aLowerVersionIsAppliedUnlessTheResourceRejectsIt() {
        send("PUT /charges/a", "{'revision':10}");
        assertThat(send("PUT /charges/a", "{'revision':9}").status()).isEqualTo(200);

        sandbox = sandbox(null, charges(true));
        assertThat(Stream.of(10, 9, 10)
                        .map(revision -> send("PUT /charges/a", "{'revision':" + revision + "}")
                                .status()))
                .containsExactly(201, 409, 200);
        assertThat(send("PATCH /charges/a", "{'revision':'9'}").status()).isEqualTo(409);
    }

    @Test
    void aKeyReplaysItsFirstReplyAndRefusesAnotherRequest() {
        Reply first = send("POST /charges", "{'orderId':7,'amount':1}", "k");

        assertThat(send("POST /charges", "{ 'amount':1, 'orderId':7 }", "k"))
                .isEqualTo(first.header("Idempotent-Replayed", "true"));
        assertThat(send("POST /charges", "{'orderId':7,'amount':2}", "k").status())
                .isEqualTo(422);
        assertThat(send("PUT /charges/a", "{'orderId':7,'amount':1}", "k").status())
                .isEqualTo(422);
        assertThat(effects()).hasSize(1);
    }

    @Test
    void aKeyInFlightGets409AndOneWhoseWorkNeverBeganIsFreeAgain() {
        List<Integer> meanwhile = new ArrayList<>();
        sandbox = sandbox(
                bean((request, declared) -> {
                    meanwhile.add(sandbox.handle(request).status());
                    return meanwhile.size() == 1 ? Reply.of(503) : declared.handle(request);
                }),
                charges(false));

        assertThat(send("POST /charges", "{'orderId':7}", "k").status()).isEqualTo(503);
        assertThat(send("POST /charges", "{'orderId':7}", "k").status()).isEqualTo(201);
        assertThat(meanwhile).containsExactly(409, 409);
    }

    @Test
    void manyThreadsWithOneKeyCommitOnce() {
        assertThat(IntStream.range(0, 500)
                        .parallel()
                        .mapToObj(i -> send("POST /charges", "{'orderId':" + i / 50 + "}", "k" + i / 50)
                                .status()))
                .isSubsetOf(201, 409);
        assertThat(effects()).hasSize(10);
    }

    @Test
    void nestedCollectionsKeepEqualIdsApart() {
        sandbox = sandbox(null, plain("seats", "/shows/{id}/seats", "place.row", "place.number"));
        send("PUT /shows/1/seats/11", "{'place':{'row':'A','number':1}}");

        assertThat(send("PUT /shows/11/seats/1", "{}").status()).isEqualTo(201);
        assertThat(send("GET /shows/1/seats", "").body()).hasSize(1);
        assertThat(send("GET /shows/1/seats?place.row=A&place.number=1", "").body())
                .hasSize(1);
        assertThat(effects().get(0).identity()).isEqualTo("\"A\", \"1\"");
    }

    @Test
    void theClientsOwnIdCanBeTheIdentity() {
        sandbox = sandbox(null, plain("events", "events", "id"));
        send("POST /events", "{'id':7}");
        send("POST /events", "{'id':7}");
        send("PATCH /events/events-1", "{'seen':true}");

        assertThat(effects()).extracting(RecordChange::identity).containsExactly("7", "7", "7");
    }

    @Test
    void seedsHaveNoEffectAndAResetForgetsRecordsAndKeys() {
        sandbox.seed("/charges", "{\"orderId\":1,\"id\":\"charges-1\"}");
        sandbox.seed("/charges/x", "{\"orderId\":2}");
        sandbox.seed("charges", "{\"orderId\":3}");
        assertThat(effects()).isEmpty();
        assertThat(send("GET /charges", "").body().findValuesAsText("id"))
                .containsExactly("charges-1", "x", "charges-2");

        send("POST /charges", "{'orderId':7}", "k");
        sandbox.reset();
        assertThat(send("GET /charges", "").body()).isEmpty();
        assertThat(send("POST /charges", "{'orderId':8}", "k").status()).isEqualTo(201);
        assertThatThrownBy(() -> sandbox.seed("/charges", "[]"))
                .hasMessage("The seed for /charges is not a JSON object. Give a map, a record or JSON text.");
        assertThatThrownBy(() -> sandbox.seed("/chargs", "{}")).hasMessageContaining("The nearest is charges");
    }

    @Test
    void anUncoveredRequestIsToldWhatToDeclare() {
        sandbox = sandbox(null, plain("charges", "/charges", "orderId"), plain("refunds", "/refunds", "chargeId"));
        String otherwise = " For any other behaviour, write a bean that implements Sandbox.";

        assertThat(error(send("DELETE /charges/7/void?token=s3cret", "")))
                .isEqualTo(
                        "501 No resource of this sandbox covers DELETE /charges/7/void. The nearest is charges, at /charges. If it cancels a record, add "
                                + PROPERTY + ".charges.cancel=DELETE /charges/{id}/void." + otherwise);
        assertThat(error(send("GET /receipts/7", "")))
                .isEqualTo(
                        "501 No resource of this sandbox covers GET /receipts/7. The nearest is refunds, at /refunds. To declare a resource, add "
                                + PROPERTY + ".receipts.path=/receipts."
                                + otherwise);
    }

    @Test
    void aRecordThatCantBeJudgedIsRefused() {
        assertThat(error(send("POST /charges", "{'order_id':7}")))
                .isEqualTo("400 The record has no orderId, so its duplicates can't be found. Set " + PROPERTY
                        + ".charges.identity to one of its fields: order_id, paid, status.");
        assertThat(error(send("PUT /charges/a", "{'revision':'v2'}")))
                .startsWith("400 The record's revision is neither a number nor an ISO 8601 time");
        assertThat(error(send("POST /charges", "orderId=7")))
                .startsWith("400 The body of POST /charges is neither a JSON object nor a form.");
        assertThat(error(send("GET /charges?orderId=5%", "")))
                .isEqualTo("400 The URL of GET /charges has a % that starts no escape. Write it as %25.");
        assertThat(effects()).isEmpty();
    }

    @Test
    void aDeclarationThatCantWorkNamesItsProperty() {
        for (String path : List.of("/charges/{id}", "https://localhost/charges", "/charges?a=1")) {
            assertThatThrownBy(() -> sandbox(null, plain("charges", path, "orderId")))
                    .hasMessageStartingWith(PROPERTY + ".charges.path is '" + path + "'. Give");
        }
        assertThatThrownBy(() -> sandbox(null, plain("charges", "")))
                .hasMessage(PROPERTY + ".charges.path is missing. Give the collection's path, as in /charges.");
        assertThatThrownBy(() -> new Declaration(
                        "p", "/a", List.of(new Field("a")), Optional.empty(), true, Optional.empty(), Map.of()))
                .hasMessage("p.rejects-stale needs a version to compare. Set p.version to that field.");
        assertThatThrownBy(() -> new Declaration(
                        "p",
                        "/a",
                        List.of(new Field("a")),
                        Optional.empty(),
                        false,
                        Optional.of("POST /refund"),
                        Map.of()))
                .hasMessageStartingWith("p.cancel is 'POST /refund'.");
        assertThatThrownBy(() -> sandbox(null, plain("a", "/a", "x"), plain("b", "/a/", "x")))
                .hasMessageEndingWith("Declare each path once.");
    }
}
