package dev.aftermath.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import io.quarkus.test.QuarkusUnitTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SandboxForNothingTest {
    @RegisterExtension
    static final QuarkusUnitTest APPLICATION = new QuarkusUnitTest()
            .withEmptyApplication()
            .overrideRuntimeConfigKey("quarkus.aftermath.sandboxes.paymnets.charges.path", "/charges")
            .assertException(
                    failure -> assertThat(failure)
                            .hasStackTraceContaining(
                                    "The sandbox 'paymnets' stands in for nothing. Name it after a REST Client's config key, or a custom HTTP target."));

    @Test
    void stopsTheStart() {
        fail("The application started.");
    }
}
