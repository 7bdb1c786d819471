package dev.aftermath.incidents.downloads;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LeakedRepliesTest {
    private static final int POOL_SIZE = 2;

    @Inject
    Faults faults;

    /** An error page that is too long for the client's buffers holds its connection until it is read or closed. */
    private int downloadAfterFailures(Class<?> client, String version) {
        faults.target(client).http().forFirst(POOL_SIZE).respondsWith(500).bodyOfLength(8 << 20);
        for (int i = 0; i < POOL_SIZE; i++) {
            get("/downloads/" + version).then().statusCode(502);
        }
        return get("/downloads/" + version).statusCode();
    }

    @Test
    void failedDownloadsUseUpThePool() {
        assertThat(downloadAfterFailures(FilesClient.Buggy.class, "buggy")).isEqualTo(503);
    }

    @Test
    void closedRepliesGiveTheirConnectionsBack() {
        assertThat(downloadAfterFailures(FilesClient.Fixed.class, "fixed")).isEqualTo(200);
    }
}
