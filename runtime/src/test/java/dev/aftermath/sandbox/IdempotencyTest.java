package dev.aftermath.sandbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.sandbox.api.Idempotency;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {

    @ParameterizedTest
    @ValueSource(strings = {"X-Request-Id", "header:", "query:key", "field:client token", "header:K per:"})
    void aBadPlaceIsRefusedWithTheRightForms(String value) {
        assertThatThrownBy(() -> Idempotency.parse("keys.payments", value))
                .hasMessage(
                        "keys.payments is '" + value
                                + "'. Write it as header:X-Request-Id or as field:clientToken. To narrow its scope, add per:path or per:HEADER.");
    }
}
