package shop;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import org.junit.jupiter.api.Test;

/** Must fail, as no request meets its fault. */
@QuarkusIntegrationTest
class GuardIT {
    @Test
    void aFaultThatNeverStrikes(Faults faults) {
        faults.target(PaymentClient.class).hangs();
    }
}
