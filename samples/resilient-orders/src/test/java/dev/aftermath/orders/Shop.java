package dev.aftermath.orders;

import static io.restassured.RestAssured.given;

import io.restassured.config.HttpClientConfig;
import io.restassured.config.RestAssuredConfig;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.time.Duration;
import java.util.UUID;

/** The service as a caller sees it, who gives up after 12 s. */
final class Shop {
    static final Duration PATIENCE = Duration.ofSeconds(12);

    private Shop() {}

    static String newId() {
        return UUID.randomUUID().toString();
    }

    static ValidatableResponse checkOut(String id) {
        return caller(PATIENCE).put("/orders/{id}/pen", id).then();
    }

    static ValidatableResponse read(String path) {
        return read(path, PATIENCE);
    }

    static ValidatableResponse read(String path, Duration patience) {
        return caller(patience).get(path).then();
    }

    private static RequestSpecification caller(Duration patience) {
        return given().config(RestAssuredConfig.config()
                .httpClient(HttpClientConfig.httpClientConfig()
                        .setParam("http.socket.timeout", (int) patience.toMillis())));
    }
}
