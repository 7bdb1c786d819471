package dev.aftermath.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallRecord.ReplyHead;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Field;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.sandbox.Row;
import dev.aftermath.sandbox.Store;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksTest {
    private final History history = Histories.empty();
    private final Store store = new Store(
            new Origin("shop", "/orders", Set.of(Origin.Trait.REMOTE), new Field("revision")),
            "o",
            new Recorder(history));

    private static Row row(String id, String identity, String revision) {
        return new Row(id, identity, JsonNodeFactory.instance.objectNode().put("revision", revision));
    }

    private static CallRecord send(History history, String line, String body, Map<String, String> headers) {
        String[] words = line.split(" ");
        String operation = line.replaceAll("\\?.*", "").replaceAll("\\d+", "{id}");
        CallRecord call = history.begin(
                "shop",
                new RequestHead(words[0], words[1], operation, !words[0].equals("GET"), Headers.of(headers), 0));
        call.requestBody().append(UTF_8.encode(body));
        return call;
    }

    private CallRecord send(String line) {
        return send(history, line, "{}", Map.of());
    }

    private static CallRecord answer(CallRecord call, int status) {
        call.upstreamAnswered(new ReplyHead(status, Headers.NONE));
        return call;
    }

    private static void confirm(CallRecord call) {
        answer(call, 201).clientAnswered(call.upstreamReply());
    }

    @ParameterizedTest
    @CsvSource({"idempotency-key, 1", "X-Idempotency-Key, 1", "PayPal-Request-Id, 1", "X-Request-Id, 2"})
    void writesThatShareAVendorsKeyAreOneEffect(String header, int effects) {
        answer(send(history, "POST /orders", "{}", Map.of(header, "k")), 201);
        confirm(send(history, "POST /orders", "{}", Map.of(header, "k")));

        assertThat(inferred(history))
                .filteredOn(entry -> entry.event() instanceof RecordChange)
                .hasSize(effects);
    }

    private static List<Entry> inferred(History history) {
        return new HttpProtocol(List.of()).semantics().withInferredEffects("shop", history.entries());
    }

    private List<Violation> found(Kind kind) {
        return Audit.violations(inferred(history)).stream()
                .filter(violation -> violation.kind() == kind)
                .toList();
    }

    @Test
    void twoLiveRecordsAreADuplicateEvenIfOneIsCancelledLater() {
        store.put(0, row("a", "7", "1"));
        store.put(0, row("b", "8", "1"));
        store.put(0, row("c", "7", "1"));
        store.cancel(0, List.of(row("c", "7", "1")));

        assertThat(found(Kind.DUPLICATE_EFFECT))
                .extracting(Violation::message, Violation::entries)
                .containsExactly(Tuple.tuple("2 records of /orders were live at once for '7'.", List.of(1L, 3L)));
    }

    @Test
    void anUpdateOrACreateAfterACancellationIsNoDuplicateButOneBesideASeedIs() {
        store.put(0, row("a", "7", "1"));
        store.put(0, row("a", "7", "2"));
        store.cancel(0, store.live("7"));
        store.put(0, row("b", "7", "1"));
        store.seed(row("c", "8", "1"));
        store.put(0, row("d", "8", "1"));

        assertThat(found(Kind.DUPLICATE_EFFECT))
                .extracting(Violation::message)
                .containsExactly("2 records of /orders were live at once for '8'.");
        assertThat(found(Kind.STALE_OVERWRITE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "10, 9, true",
        "9, 10, false",
        "2, 2.0, false",
        "2030-01-01T10:00:00Z, 2030-01-01T11:00:00+02:00, true",
        "2030-01-01T10:00:00Z, 2030-01-01T10:00:00.5Z, false"
    })
    void aLowerVersionOverAHigherIsStale(String first, String second, boolean stale) {
        store.put(0, row("a", "7", first));
        store.put(0, row("a", "7", second));

        assertThat(found(Kind.STALE_OVERWRITE).stream().map(Violation::message).toList())
                .isEqualTo(
                        stale
                                ? List.of("A write to /orders for '7' put revision " + second + " over " + first + ".")
                                : List.of());
    }

    @Test
    void onlyAWriteSentBeforeTheCancellationIsStaleAfterIt() {
        store.seed(row("a", "7", "1"));
        CallRecord early = send("PUT /orders/1");
        CallRecord other = send("PUT /orders/2");
        store.cancel(send("DELETE /orders/1").id(), store.live("7"));
        store.put(other.id(), row("b", "8", "1"));
        store.put(send("PUT /orders/1").id(), row("a", "7", "1"));
        assertThat(found(Kind.STALE_OVERWRITE)).isEmpty();

        store.put(early.id(), row("a", "7", "1"));
        assertThat(found(Kind.STALE_OVERWRITE))
                .containsExactly(Violation.of(
                        Kind.STALE_OVERWRITE,
                        "shop",
                        "/orders",
                        "A write to /orders for '7' was sent before a cancellation and landed after it.",
                        List.of(1L, 4L, 8L)));
    }

    @Test
    void anInferredEffectIsAnAcknowledgedWriteWithANewKey() {
        answer(send("GET /orders"), 200);
        answer(send("POST /orders"), 503);
        answer(send(history, "POST /orders", "{}", Map.of("Idempotency-Key", "k")), 201);
        answer(send(history, "POST /orders", "{}", Map.of("idempotency-key", "k")), 201);
        answer(send("PATCH /orders/7?token=s3cret"), 200);
        answer(send("DELETE /orders/7"), 204);

        assertThat(inferred(history).stream()
                        .map(Entry::event)
                        .filter(RecordChange.class::isInstance)
                        .map(Object::toString))
                .containsExactly(
                        "CREATE /orders /orders at shop (inferred)",
                        "UPDATE /orders /orders/{id}?token=*** at shop (inferred)",
                        "CANCEL /orders /orders/{id} at shop (inferred)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"status": "paid"}                                | false
            [{"op": "replace", "path": "/a", "value": 1}]     | false
            [{"op": "add", "path": "/lines/-", "value": 1}]   | true
            """)
    void aRepeatedPatchIsADuplicateOnlyIfItAppends(String body, boolean duplicate) {
        answer(send(history, "PATCH /orders/7", body, Map.of()), 200);
        confirm(send(history, "PATCH /orders/7", body, Map.of()));

        assertThat(found(Kind.DUPLICATE_EFFECT)).hasSize(duplicate ? 1 : 0);
    }

    @Test
    void recordsThatAreMaskedAlikeStayApart() {
        CallRecord late = send("PUT /orders?key=a");
        answer(send("DELETE /orders?key=b"), 204);
        answer(late, 201);

        assertThat(found(Kind.STALE_OVERWRITE)).isEmpty();
    }

    @Test
    void aLateInferredWriteIsOrderedByItsAcknowledgement() {
        CallRecord late = send("PUT /orders/7");
        late.finish();
        answer(send("DELETE /orders/7"), 204);
        answer(late, 201);

        assertThat(found(Kind.STALE_OVERWRITE)).extracting(Violation::resource).containsExactly("/orders");
    }

    @Test
    void aRepeatIsADuplicateOnlyWhereTheClientMissedAnAcknowledgement() {
        confirm(send("POST /orders"));
        confirm(send("POST /orders"));
        answer(send("PUT /orders/7"), 200);
        confirm(send("PUT /orders/7"));
        assertThat(found(Kind.DUPLICATE_EFFECT)).isEmpty();

        answer(send("POST /orders"), 201);
        confirm(send("POST /orders"));
        assertThat(found(Kind.DUPLICATE_EFFECT))
                .extracting(Violation::message)
                .containsExactly(
                        "The same addition to /orders took effect more often than the client was told (inferred from the wire).");
    }
}
