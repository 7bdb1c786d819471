package dev.aftermath.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import io.quarkus.test.QuarkusUnitTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UnknownRuntimeKeyTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withEmptyApplication()
            .overrideRuntimeConfigKey("quarkus.aftermath.real-write", "custom:geo")
            .assertException(
                    failure -> assertThat(failure)
                            .hasStackTraceContaining(
                                    "quarkus.aftermath.real-write is not a property of Aftermath. Did you mean quarkus.aftermath.real-writes?"));

    @Test
    void stopsTheStart() {
        fail("The application started.");
    }
}
