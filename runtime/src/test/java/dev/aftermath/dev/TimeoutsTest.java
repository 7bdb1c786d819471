package dev.aftermath.dev;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeoutsTest {

    private static boolean isSet(String address, String property, String value) {
        return Timeouts.isSet(
                address,
                new SmallRyeConfigBuilder()
                        .withSources(new PropertiesConfigSource(Map.of(property, value), "user", 250))
                        .build());
    }

    @ParameterizedTest
    @CsvSource({
        "quarkus.grpc.clients.notes.host and .port, quarkus.grpc.clients.notes.deadline, 2s",
        "quarkus.datasource.jdbc.url, quarkus.datasource.jdbc.url, jdbc:postgresql://localhost/db?socketTimeout=2",
        "quarkus.datasource.audit.jdbc.url, quarkus.datasource.audit.jdbc.additional-jdbc-properties.socketTimeout, 2",
        "quarkus.redis.hosts, quarkus.redis.timeout, 2s",
        "quarkus.mongodb.notes.connection-string, quarkus.mongodb.notes.read-timeout, 2s",
        "quarkus.mailer.host, quarkus.mailer.timeout, 2s",
        "kafka.bootstrap.servers, kafka.request.timeout.ms, 2000",
        "quarkus.langchain4j.openai.base-url, quarkus.langchain4j.openai.timeout, 2s",
        "quarkus.langchain4j.mcp.tools.url, quarkus.langchain4j.mcp.tools.tool-execution-timeout, 2s"
    })
    void onlyTheUsersOwnValueAboveZeroIsATimeout(String address, String property, String value) {
        assertThat(isSet(address, property, value)).isTrue();
        assertThat(isSet(address, property, value.replace('2', '0'))).isFalse();
        assertThat(Timeouts.isSet(
                        address,
                        new SmallRyeConfigBuilder()
                                .withDefaultValue(property, value)
                                .build()))
                .isFalse();
    }
}
