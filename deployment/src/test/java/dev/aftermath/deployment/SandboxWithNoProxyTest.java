package dev.aftermath.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import io.quarkus.test.QuarkusUnitTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SandboxWithNoProxyTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withEmptyApplication()
            .overrideConfigKey("payments.url", "stork://payments")
            .overrideConfigKey("quarkus.aftermath.targets.payments.property", "payments.url")
            .overrideConfigKey("quarkus.aftermath.targets.payments.protocol", "http")
            .overrideConfigKey("quarkus.aftermath.sandboxes.payments.charges.path", "/charges")
            .overrideConfigKey("quarkus.aftermath.sandboxes.payments.charges.identity", "orderId")
            .assertException(
                    failure -> assertThat(failure)
                            .hasStackTraceContaining(
                                    "The sandbox 'payments' can't stand in for custom:payments: its address is not an http://"));

    @Test
    void stopsTheStartBeforeACallCanReachTheRealDependency() {
        fail("The application started.");
    }
}
