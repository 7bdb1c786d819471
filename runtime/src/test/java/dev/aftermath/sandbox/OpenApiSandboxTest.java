package dev.aftermath.sandbox;

import static dev.aftermath.Effect.Kind.CANCEL;
import static dev.aftermath.Effect.Kind.CREATE;
import static dev.aftermath.Effect.Kind.UPDATE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Sandbox.Reply;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import dev.aftermath.sandbox.openapi.OpenApi;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiSandboxTest extends Calling {
    private static final Api SHOP = OpenApi.read("shop.openapi", "openapi/shop.yaml");

    @BeforeEach
    void generate() {
        start(SHOP, Idempotency.USUAL);
    }

    private String order(int cents) {
        return send("POST /orders", "{'cents':" + cents + "}")
                .body()
                .path("order_no")
                .asText();
    }

    @Test
    void aReplyHasTheRequestsFieldsAndTheFilesStatusIdAndDefaults() {
        assertThat(text("POST /orders", "cents=5&pin=1234&lines[0][sku]=7&lines[0][gift]=true", FORM))
                .matches(
                        "202 \\{'cents':5,'lines':\\[\\{'sku':'7','gift':true}],'order_no':\\d+,'country':'NO','status':'created'}");
    }

    @Test
    void recordsAndTheirActionsAreStateful() {
        String order = "/orders/" + order(500);

        assertThat(text("POST " + order + "/capture", "")).contains("'status':'captured'");
        assertThat(text("POST " + order + "/refund", "{'cents':100}")).isEqualTo("201 {'cents':100}");
        assertThat(text("GET " + order, "")).contains("'cents':500", "'status':'captured'");
        assertThat(text("POST " + order + ":cancel", "")).contains("'status':'cancelled'");
        assertThat(text("DELETE " + order, "")).isEqualTo("204 ");
        assertThat(status("GET " + order, "")).isEqualTo(404);
        assertThat(effects()).extracting(RecordChange::kind).containsExactly(CREATE, UPDATE, UPDATE, UPDATE, CANCEL);
        assertThat(effects().get(0).id().issued()).isEqualTo(order.substring("/orders/".length()));
    }

    @Test
    void aPluralBeneathARecordIsACollectionWhoseIdsFitTheirPattern() {
        String parcels = "POST /orders/" + order(1) + "/parcels";

        assertThat(text(parcels, "{'parcel':{'grams':9}}"))
                .matches("201 \\{'parcel':\\{'grams':9,'id':'P-[A-Z0-9]{8}'}}")
                .isNotEqualTo(text(parcels, "{'parcel':{'grams':9}}"));
        assertThat(effects().get(2).resource()).isEqualTo("/orders/{order_no}/parcels");
    }

    @Test
    void aListComesInItsEnvelopeAndEndsAfterItsFirstPage() {
        order(1);
        String second = order(2);

        assertThat(text("GET /orders?cents=2&status=created&limit=10&page=0&created[gte]=1", ""))
                .isEqualTo("200 {'has_more':false,'total':1,'results':[{'cents':2,'order_no':" + second
                        + ",'country':'NO','status':'created'}],'next_cursor':null}");
        assertThat(send("GET /orders?page=1", "").body().path("results")).isEmpty();
    }

    @Test
    void aRecordThatNoRequestCanMakeExistsUntilATestSeedsItsOwn() {
        assertThat(text("GET /products/x", "")).isEqualTo("200 {'sku':'x','name':'Book'}");

        sandbox.seed("/products", "{\"sku\":\"y\",\"name\":\"Pen\"}");
        assertThat(text("GET /products/y", "")).isEqualTo("200 {'sku':'y','name':'Pen'}");
        assertThat(status("GET /products/x", "")).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        POST /orders                | ``                                 | The field cents is required.
        POST /orders                | {'cents':0}                        | The field cents must be at least 1.
        POST /orders                | {'cents':'1'}                      | The field cents must be of the type integer.
        POST /orders                | {'cents':1,'cent':1}               | The field cent is not allowed.
        POST /orders                | {'cents':1,'parent':{'cents':1,'lines':[{}]}} | The field parent.lines[0].sku is required.
        POST /orders                | {'cents'                           | The body of POST /orders can't be read as application/json.
        GET /orders?limit=51        | ``                                 | The query parameter limit must be at most 50.
        GET /orders?ids=1,x         | ``                                 | The query parameter ids[1] must be of the type integer.
        GET /orders?created[gte]=x  | ``                                 | The query parameter created.gte must be of the type integer.
        GET /orders/x               | ``                                 | The path parameter order_no must be of the type integer.
        """)
    void aForbiddenRequestIsToldItsField(String line, String body, String message) {
        Reply reply = send(line, body);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body().toString()).contains(message);
        assertThat(effects()).isEmpty();
    }

    @Test
    void anErrorHasTheVendorsShape() {
        assertThat(text("POST /orders", "<a/>", "Content-Type: text/xml"))
                .isEqualTo("415 {'status':415,'detail':'The header Content-Type must be application/json or"
                        + " application/x-www-form-urlencoded.','title':'Refused'}");
        assertThat(send("POST /orders", "{}").headers()).containsEntry("Content-Type", "application/problem+json");
    }

    @Test
    void aKeyCountsOnlyWhereTheFileHasIt() {
        for (String key :
                new String[] {"X-Request-Id: a", "X-Request-Id: a", "Idempotency-Key: b", "Idempotency-Key: b"}) {
            send("POST /orders", "{'cents':1}", key);
        }
        assertThat(effects()).hasSize(3);

        String refund = "POST /orders/" + effects().get(0).id().issued() + "/refund";
        send(refund, "", "X-Request-Id: c");
        send(refund, "", "X-Request-Id: c");
        assertThat(effects()).hasSize(5);
    }

    @Test
    void eitherBaseUrlMayHoldTheServersPath() {
        assertThat(status("GET /v1/orders", "")).isEqualTo(200);

        start(SHOP.calledAt("/v1/orders"), Idempotency.USUAL);
        assertThat(status("GET /" + send("POST /", "{'cents':1}").body().path("order_no"), ""))
                .isEqualTo(200);
    }

    @Test
    void anAccessTokenIsNoEffect() {
        assertThat(text("POST /oauth/token", "grant_type=client_credentials", FORM))
                .isEqualTo("200 {'expires_in':3600,'access_token':'access_token','token_type':'Bearer'}");
        assertThat(effects()).isEmpty();
    }

    @Test
    void propertiesRefineAGeneratedResourceByItsName() {
        start(SHOP, Idempotency.USUAL, declared("orders", "", Map.of("country", "SE"), "cents"));
        order(1);

        assertThat(text("POST /orders", "{'cents':1}")).startsWith("202").contains("'country':'SE'");
        assertThat(effects()).extracting(RecordChange::live).containsExactly(1, 2);
        assertThatThrownBy(() -> start(SHOP, Idempotency.USUAL, declared("order", "", Map.of())))
                .hasMessage(
                        "shop.order.path is missing. Give the collection's path, as in /charges, or name a generated"
                                + " resource: orders, parcels, products, token.");
        assertThatThrownBy(() -> start(SHOP, Idempotency.USUAL, declared("o", "/v1/orders", Map.of("cents", "0"))))
                .hasMessage("shop.o.defaults.cents can't be in a reply: it must be at least 1.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a.json | {"openapi":~"3.0.3",,}                              | at line 2: Unexpected character (','
        a.yaml | openapi: 3.0.3~paths: [~a: b: c                     | at line 3: expected ',' or ']'
        a.yaml | swagger: '2.0'                                      | at openapi: it is Swagger 2.0. Convert it to OpenAPI 3.
        a.yaml | openapi: 4.0.0                                      | at openapi: the version is '4.0.0', and not 3.0 or 3.1.
        a.yaml | openapi: 3.0.3~paths: {/a: {get: 7}}                | at paths./a.get: it must be an object.
        a.yaml | openapi: 3.0.3~paths: {/a: {get: {parameters: [{}]}}} | at paths./a.get.parameters: each needs 'name' and 'in'.
        a.yaml | openapi: 3.0.3~paths: {/a: {$ref: '#/b'}}           | at paths./a: the $ref to #/b leads to nothing.
        a.yaml | openapi: 3.0.3~paths: {/a: {$ref: '#/paths/~1a'}}   | its $ref leads in a circle.
        a.yaml | openapi: 3.0.3~paths: {/a: {$ref: b.yaml}}          | b.yaml: it is neither on the class path nor at
        a.yaml | openapi: 3.0.3~paths: {/a: {$ref: 'https://shop.invalid/b'}} | at paths./a: the $ref to https://shop.invalid/b is remote, and Aftermath fetches nothing.
        """)
    void aFileThatCantBeReadIsToldItsPlaceAndCause(String name, String text, String message, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve(name), text.replaceAll("~(?!1)", "\n"));

        assertThatThrownBy(() -> OpenApi.read("shop.openapi", file.toString()))
                .hasMessageStartingWith("shop.openapi can't be read: " + folder)
                .hasMessageContaining(message);
    }

    @Test
    void aFileIsUnicodeOrRefused(@TempDir Path folder) throws IOException {
        String text = "\uFEFFopenapi: 3.0.3\r\npaths: {/cafés: {post: {responses: {'201': {description: ok}}}}}";
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            Path file = Files.writeString(folder.resolve("a.yaml"), text, charset);
            assertThat(OpenApi.read("shop.openapi", file.toString()).toString()).contains("/cafés");
        }
        Path latin = Files.writeString(folder.resolve("a.yaml"), text.substring(1), ISO_8859_1);

        assertThatThrownBy(() -> OpenApi.read("shop.openapi", latin.toString()))
                .hasMessageEndingWith("it is not Unicode. Save it as UTF-8.");
    }
}
