package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.it.explore.Senders.Way;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The application connects past every proxy. */
@QuarkusTest
class UnseenTrafficTest extends Exploring {

    enum Origin {
        ENDPOINT,
        BEAN,
        OWN_THREAD
    }

    @Inject
    Courier courier;

    @Inject
    Vertx vertx;

    @ConfigProperty(name = "upstream.port")
    int port;

    static Stream<Arguments> everyWayFromEverywhere() {
        return Stream.of(Way.values()).flatMap(way -> Stream.of(Origin.values()).map(from -> Arguments.of(way, from)));
    }

    private Explorer brief() {
        return explorer.depth(1).menu("resets");
    }

    private void post(Way way, Origin from, String url) throws Exception {
        switch (from) {
            case ENDPOINT ->
                RestAssured.given()
                        .queryParam("way", way.name())
                        .queryParam("url", url)
                        .body("{}")
                        .post("/courier");
            case BEAN -> courier.post(way.name(), url, "{}");
            case OWN_THREAD -> courier.postOnOwnThread(way.name(), url, "{}");
        }
    }

    /** It posts once beforehand, so that a client with a pool has a connection. */
    private Explorer.Operation posting(Way way, Origin from, String url) throws Exception {
        post(way, from, url);
        return trial -> {
            post(way, from, url);
            return honestly(() -> cards.createOnce(trial.id()));
        };
    }

    @ParameterizedTest
    @MethodSource("everyWayFromEverywhere")
    void itIsAGapUntilItIsAllowed(Way way, Origin from) throws Exception {
        String address = "localhost:" + port;
        Explorer.Operation operation = posting(way, from, "http://" + address + "/unseen");

        assertThat(brief().explore(operation).gaps())
                .singleElement()
                .asString()
                .contains(
                        "What the operation does at " + address + " can't be seen",
                        "quarkus.aftermath.targets.<name>.property and quarkus.aftermath.targets.<name>.protocol",
                        "allowing(\"" + address + "\")");
        brief().allowing(address).explore(operation).assertSafe();
    }

    @ParameterizedTest
    @MethodSource("everyWayFromEverywhere")
    void onAnotherHostItIsRefused(Way way, Origin from) throws Exception {
        String path = "/unseen/" + way + "/" + from;
        String address = "vendor.test:" + port;

        Exploration exploration = brief().allowing(address).explore(posting(way, from, "http://" + address + path));

        assertThat(RestAssured.get("http://localhost:" + port + "/writes?path=" + path)
                        .asString())
                .as("the one write before the exploration")
                .isEqualTo("1");
        assertThat(exploration.gaps())
                .singleElement()
                .asString()
                .contains("Aftermath refused a connection to " + address, "quarkus.aftermath.real-writes=vendor.test");
    }

    @Test
    void theApplicationIsRefusedInTheSetUpAndInChecksToo() {
        Runnable post = () -> courier.post(Way.SOCKET.name(), "http://vendor.test:" + port + "/set-up", "{}");

        for (Explorer posting : List.of(brief().beforeEach(post), brief().check("posts", trial -> post.run()))) {
            assertThat(posting.explore(trial -> honestly(() -> cards.createOnce(trial.id())))
                            .gaps())
                    .singleElement()
                    .asString()
                    .contains("Aftermath refused a connection to vendor.test");
        }
        assertThat(RestAssured.get("http://localhost:" + port + "/writes?path=/set-up")
                        .asString())
                .isEqualTo("0");
    }

    @ParameterizedTest
    @EnumSource
    void theTestsOwnConnectionsDoNotCount(Way way) {
        Senders own = new Senders(vertx);
        Runnable post = () -> own.post(way, "http://localhost:" + port + "/own", "{}");

        brief().beforeEach(post)
                .check("posts", trial -> post.run())
                .explore(trial -> {
                    post.run();
                    return honestly(() -> cards.createOnce(trial.id()));
                })
                .assertSafe();
    }

    @Test
    void aBeanMayCallTheExplorer() {
        courier.now(() -> explorer.explore(trial -> honestly(() -> cards.createOnce(trial.id())))
                .assertSafe());
    }
}
