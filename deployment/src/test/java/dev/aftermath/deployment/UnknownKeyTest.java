package dev.aftermath.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import io.quarkus.test.QuarkusUnitTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnknownKeyTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withEmptyApplication()
            .overrideConfigKey("%test.quarkus.aftermath.sandbox.payments.charges.path", "/charges")
            .assertException(
                    failure -> assertThat(failure)
                            .hasStackTraceContaining(
                                    "quarkus.aftermath.sandbox.payments.charges.path is not a property of Aftermath. Did you mean quarkus.aftermath.sandboxes.payments.charges.path?"));

    @Test
    void stopsTheStart() {
        fail("The application started.");
    }
}
