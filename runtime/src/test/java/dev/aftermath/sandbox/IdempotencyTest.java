package dev.aftermath.sandbox;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {

    @ParameterizedTest
    @ValueSource(strings = {"X-Request-Id", "header:", "query:key", "field:client token"})
    void aBadPlaceIsRefusedWithTheRightForms(String value) {
        assertThatThrownBy(() -> Idempotency.parse("keys.payments", value))
                .hasMessage(
                        "keys.payments is '" + value + "'. Write it as header:X-Request-Id or as field:clientToken.");
    }
}
