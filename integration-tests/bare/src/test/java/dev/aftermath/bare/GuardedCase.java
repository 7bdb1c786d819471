package dev.aftermath.bare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;

/** One of these must fail, so Surefire doesn't run them: {@link GuardTest} does. */
@QuarkusTest
class GuardedCase {

    @Inject
    Faults faults;

    @Inject
    @RestClient
    StockClient client;

    @Test
    void strikes() {
        faults.target(StockClient.class).http().respondsWith(200).body("7");
        assertThat(client.stock()).isEqualTo("7");
    }

    @Test
    void neverStrikes() {
        faults.target(StockClient.class).hangs().close();
    }
}
