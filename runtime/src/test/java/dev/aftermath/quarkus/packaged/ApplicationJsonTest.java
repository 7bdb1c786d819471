package dev.aftermath.quarkus.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.smallrye.config.SmallRyeConfigBuilder;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationJsonTest {
    record Charge(int orderId) {}

    @ParameterizedTest
    @CsvSource({
        "'', orderId",
        "SNAKE_CASE, order_id",
        "com.fasterxml.jackson.databind.PropertyNamingStrategies$KebabCaseStrategy, order-id"
    })
    void fieldsAreNamedAsTheApplicationNamesThem(String strategy, String field) throws JsonProcessingException {
        Config application = new SmallRyeConfigBuilder()
                .withDefaultValue("quarkus.jackson.property-naming-strategy", strategy)
                .build();

        assertThat(ApplicationJson.of(application).writeValueAsString(new Charge(7)))
                .isEqualTo("{\"" + field + "\":7}");
    }
}
