package dev.aftermath.sandbox;

import static dev.aftermath.Effect.Kind.CREATE;
import static dev.aftermath.Effect.Kind.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Sandbox.Reply;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What any resource does, shown on a declared one. */
class HttpOfResourcesTest extends Calling {

    @BeforeEach
    void declareCharges() {
        start(Api.NONE, Idempotency.USUAL, declared("charges", "/charges", Map.of(), "order"));
    }

    private static String multipart(String boundary, String file) {
        return String.join(
                "\r\n",
                "--" + boundary,
                "Content-Disposition: form-data; name='order'",
                "",
                "7\r\n8",
                "--" + boundary,
                "content-disposition: form-data; name=card",
                "Content-Type: application/json",
                "",
                "{'last':4}",
                "--" + boundary,
                "Content-Disposition: form-data; filename='a.pdf'; name='receipt'",
                "",
                file,
                "--" + boundary + "--",
                "");
    }

    @Test
    void aResourceNeedsNoIdentityAndKnowsARecordAgainByItsContent() {
        start(Api.NONE, Idempotency.USUAL, declared("charges", "/charges", Map.of()));
        send("POST /charges", "{'cents':1}");
        send("POST /charges", "{'cents':1}");
        send("POST /charges", "{'cents':2}");

        assertThat(effects()).extracting(RecordChange::live).containsExactly(1, 1, 1);
        assertThat(effects().get(1).id().fingerprint())
                .isEqualTo(effects().get(0).id().fingerprint())
                .isNotEqualTo(effects().get(2).id().fingerprint());
        assertThat(send("GET /charges", "").body()).hasSize(3);
    }

    @Test
    void aFormNestsItsNames() {
        assertThat(text(
                        "POST /charges",
                        "order=a+b&metadata%5Border_id%5D=7&tags[]=x&tags[]=y&to=1&to=2&items[0][sku]=s&items[1][sku]=t"
                                + "&lines[][a]=1&lines[][b]=2&lines[][a]=3&sparse[9]=z",
                        FORM + ";charset=UTF-8"))
                .isEqualTo(
                        "201 {'order':'a b','metadata':{'order_id':'7'},'tags':['x','y'],'to':['1','2'],"
                                + "'items':[{'sku':'s'},{'sku':'t'}],'lines':[{'a':'1','b':'2'},{'a':'3'}],'sparse':{'9':'z'},'id':'charges-1'}");
        assertThat(status("POST /charges", "order=5%", FORM)).isEqualTo(400);
    }

    @Test
    void aMultipartBodyIsItsFieldsWhateverItsBoundary() {
        String type = "Content-Type: multipart/form-data; boundary=";

        assertThat(text("POST /charges", multipart("A", "x"), type + "A", "Idempotency-Key: k"))
                .isEqualTo("201 {'order':'7\\r\\n8','card':{'last':4},'receipt':'a.pdf 00000078','id':'charges-1'}");
        assertThat(status("POST /charges", multipart("B", "x"), type + "\"B\"", "Idempotency-Key: k"))
                .isEqualTo(201);
        assertThat(status("POST /charges", multipart("B", "y"), type + "B", "Idempotency-Key: k"))
                .isEqualTo(422);
        assertThat(status("POST /charges", "--B\r\n\r\ncut", type + "B")).isEqualTo(400);
        assertThat(effects()).hasSize(1);
    }

    @Test
    void aKeyMayBeAFieldOfAForm() {
        send("POST /charges", "order=7&idempotency_key=k", FORM);

        assertThat(send("POST /charges", "idempotency_key=k&order=7", FORM).headers())
                .containsKey(Idempotency.REPLAYED);
        assertThat(effects()).hasSize(1);
    }

    @Test
    void aKeyHoldsWithinItsScope() {
        start(
                Api.NONE,
                Idempotency.parse("keys", "header:X-Key per:path per:X-Account"),
                declared("charges", "/charges", Map.of()));
        send("POST /charges", "{}", "X-Key: k", "X-Account: a");
        send("POST /charges", "{}", "X-Key: k", "X-Account: a");
        send("POST /charges", "{}", "X-Key: k", "X-Account: b");
        send("POST /charges/charges-1/capture", "", "X-Key: k", "X-Account: a");

        assertThat(effects()).extracting(RecordChange::kind).containsExactly(CREATE, CREATE, UPDATE);
    }

    @Test
    void anActionUpdatesItsRecordAndOnlyOneThatAddsUpIsCounted() {
        send("POST /charges", "{'order':7,'note':'n'}");

        assertThat(text("POST /charges/charges-1/capture", "{'cents':5,'note':null}"))
                .isEqualTo("200 {'order':7,'note':'n','id':'charges-1','cents':5}");
        send("POST /charges/charges-1/capture", "");
        send("POST /charges/charges-1/refund", "");
        send("POST /charges/charges-1/refund", "");
        assertThat(status("POST /charges/other/capture", "")).isEqualTo(404);
        assertThat(effects()).extracting(RecordChange::kind).containsExactly(CREATE, UPDATE, UPDATE, UPDATE, UPDATE);
        assertThat(effects().get(4).after().path("_actions")).hasToString("{\"capture\":1,\"refund\":2}");
    }

    @Test
    void aJsonPatchIsAppliedWholeOrNotAtAll() {
        send("PUT /charges/a", "{'order':7,'tags':['x'],'old':1}");

        assertThat(status(
                        "PATCH /charges/a", "[{'op':'remove','path':'/old'},{'op':'test','path':'/order','value':8}]"))
                .isEqualTo(409);
        assertThat(status("PATCH /charges/a", "[{'op':'add','path':'/tags/5','value':8}]"))
                .isEqualTo(422);
        assertThat(
                        text(
                                "PATCH /charges/a",
                                "[{'op':'add','path':'/tags/-','value':'y'},{'op':'replace','path':'/tags/0','value':'z'},{'op':'move','from':'/old','path':'/a/b'}]"))
                .isEqualTo("200 {'order':7,'tags':['z','y'],'id':'a','a':{'b':1}}");
    }

    @Test
    void aCreationSaysWhereItsRecordIs() {
        start(Api.NONE.calledAt("/v2"), Idempotency.USUAL, declared("charges", "/charges", Map.of(), "order"));

        assertThat(send("POST /charges/?a=b", "{'order':7}").headers())
                .containsEntry("Location", "/v2/charges/charges-1");
        assertThat(send("PUT /charges/a%2Fb", "{'order':8}").headers()).containsEntry("Location", "/v2/charges/a%2Fb");
        assertThat(send("PUT /charges/a%2Fb", "{'order':8}").headers()).doesNotContainKey("Location");
    }

    @Test
    void ifMatchTakesOnlyTheCurrentStrongTag() {
        String tag = send("POST /charges", "{'order':7}").headers().get("ETag");

        assertThat(status("PATCH /charges/charges-1", "{'n':1}", "If-Match: W/" + tag))
                .isEqualTo(412);
        Reply changed = send("PATCH /charges/charges-1", "{'n':1}", "If-Match: \"a,b\", " + tag);
        assertThat(changed.headers().get("ETag"))
                .isNotEqualTo(tag)
                .isEqualTo(send("GET /charges/charges-1", "").headers().get("ETag"));
        for (String method : new String[] {"GET", "PUT", "PATCH", "DELETE"}) {
            assertThat(status(method + " /charges/charges-1", "{}", "If-Match: " + tag))
                    .isEqualTo(412);
        }
        assertThat(status("POST /charges/charges-1/refund", "", "If-Match: " + tag))
                .isEqualTo(412);
        assertThat(effects()).hasSize(2);
    }

    @Test
    void aMissingRecordFailsIfMatchOnlyWhereTheRequestWouldHaveMadeIt() {
        assertThat(status("PUT /charges/a", "{}", "If-Match: *")).isEqualTo(412);
        assertThat(status("DELETE /charges/a", "", "If-Match: *")).isEqualTo(404);
        assertThat(effects()).isEmpty();
    }

    @Test
    void ifNoneMatchStopsASecondCreationAndSparesARead() {
        assertThat(status("PUT /charges/a", "{'order':7}", "If-None-Match: *")).isEqualTo(201);
        assertThat(status("PUT /charges/a", "{'order':8}", "If-None-Match: *")).isEqualTo(412);
        String tag = send("HEAD /charges/a", "").headers().get("ETag");

        assertThat(send("GET /charges/a", "", "If-None-Match: W/" + tag))
                .isEqualTo(Reply.of(304).header("ETag", tag));
        assertThat(status("GET /charges/a", "", "If-None-Match: \"other\"")).isEqualTo(200);
        assertThat(status("GET /charges/a", "", "If-None-Match: " + tag, "If-Match: \"other\""))
                .isEqualTo(412);
        assertThat(effects()).hasSize(1);
    }

    @Test
    void aCollectionHasATagOfItsOwn() {
        String tag = send("GET /charges", "").headers().get("ETag");

        assertThat(status("POST /charges", "{'order':7}", "If-Match: " + tag)).isEqualTo(201);
        assertThat(status("POST /charges", "{'order':7}", "If-Match: " + tag)).isEqualTo(412);
    }

    @Test
    void aPutGetsATagOnlyIfItsContentIsSavedAsItCame() {
        assertThat(send("PUT /charges/a", "{'order':7}").headers()).doesNotContainKey("ETag");
        assertThat(send("PUT /charges/a", "{'order':7,'id':'a'}").headers()).containsKey("ETag");
    }
}
