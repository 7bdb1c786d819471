package dev.aftermath.quarkus.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.fault.Fault;
import dev.aftermath.fault.Strikes;
import dev.aftermath.quarkus.client.datasource.Datasources;
import dev.aftermath.quarkus.client.kafka.KafkaClients;
import dev.aftermath.quarkus.client.langchain4j.AiClients;
import dev.aftermath.quarkus.client.mailer.Mailers;
import dev.aftermath.quarkus.client.mongodb.MongoClients;
import dev.aftermath.quarkus.client.redis.RedisClients;
import dev.aftermath.wire.ProxiedTarget;
import io.smallrye.config.ConfigValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses are only rewritten here. Nothing connects to them. */
class ClientsTest {
    private final Targets targets = new Targets();

    @BeforeEach
    void addDiscoveries() {
        Stream.of(
                        new RedisClients(targets),
                        new MongoClients(targets),
                        new Mailers(targets, true),
                        new Datasources(targets, false),
                        new Datasources(targets, true))
                .forEach(targets::add);
        AiClients.all(targets).forEach(targets::add);
        KafkaClients.all(targets).forEach(targets::add);
    }

    @AfterEach
    void close() {
        targets.close();
    }

    /** Reads the first of these settings, which are written as {@code key=value key=value}. */
    private Optional<String> read(String settings) {
        Map<String, String> config = Arrays.stream(settings.split(" +"))
                .map(each -> each.split("=", 2))
                .collect(Collectors.toMap(each -> each[0], each -> each[1]));
        return targets.rewriter(settings.split("=")[0])
                .rewrite(name -> ConfigValue.builder()
                        .withName(name)
                        .withValue(config.get(name))
                        .build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        quarkus.redis.hosts=rediss://cache.test                                    | redis:<default>   | it uses TLS
        quarkus.redis."a.b".hosts=unix:///run/redis                                | redis:a.b         | name a host and port
        quarkus.mongodb.connection-string=mongodb+srv://u:hunter2@db.test          | mongodb:<default> | looks its servers up in DNS
        quarkus.mongodb.hosts=db.test quarkus.mongodb.tls-configuration-name=own   | mongodb:<default> | it uses TLS
        quarkus.mongodb.hosts=db.test quarkus.mongodb.tls=oui                      | mongodb:<default> | it uses TLS
        quarkus.mongodb.connection-string=mongodb://db.test/?w=1;tls=yes           | mongodb:<default> | it uses TLS
        quarkus.mailer.a.host=smtp.test quarkus.mailer.a.trust-all=true quarkus.mailer.a.tls-configuration-name=own | mailer:a | it uses TLS
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop?ssl&channelBinding=require | datasource:<default>:jdbc | it uses TLS
        quarkus.mailer.news.host=smtp.test                                         | mailer:news       | it uses TLS
        kafka.bootstrap.servers=kafka.test:1 kafka.security.protocol=SASL_SSL      | kafka:<default>   | it uses TLS
        """)
    void whatCannotBeProxiedKeepsItsAddress(String settings, String name, String why) {
        assertThat(read(settings)).isEmpty();
        assertThat(targets.named(name).get(0).whyLeftAlone().orElseThrow())
                .contains(why)
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop                                  | /shop
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop?ssl                              | ?ssl&sslmode=disable
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop quarkus.datasource.jdbc.additional-jdbc-properties.sslmode=verify-ca | /shop?sslmode=disable
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop?sslmode=require&sslfactory=a.Own | a.Own
        quarkus.datasource.jdbc.url=jdbc:postgresql://db.test/shop?sslmode=require quarkus.datasource.jdbc.additional-jdbc-properties.sslmode=allow | ?sslmode=require
        quarkus.datasource.jdbc.url=jdbc:aws-wrapper:postgresql://db.test/shop?sslmode=require      | ?sslmode=require
        quarkus.datasource.reactive.url=postgresql://a.test?sslmode=require,postgresql://b.test?sslmode=allow | ?sslmode=allow
        quarkus.datasource.reactive.postgresql.ssl-mode=require quarkus.datasource.reactive.url[0]=postgresql://a.test | disable
        """)
    void aClientGivesUpItsTlsOnlyWhereTheProxyTakesItOver(String settings, String end) {
        assertThat(read(settings).orElseThrow()).endsWith(end);
    }

    @Test
    void aReactiveClientThatIsLeftAloneKeepsItsTls() {
        assertThat(
                        read(
                                "quarkus.datasource.reactive.postgresql.ssl-mode=require quarkus.datasource.reactive.url=postgresql:///shop?host=a.test"))
                .isEmpty();
    }

    @Test
    void ollamaIsATargetAtItsUsualAddressToo() {
        assertThat(read("quarkus.langchain4j.ollama.base-url=").orElseThrow()).startsWith("http://127.0.0.1:");
        assertThat(targets.named("ollama:<default>").get(0).proxy().upstream().authority())
                .isEqualTo("localhost:11434");
    }

    @Test
    void aListGetsAProxyForEachElement() {
        assertThat(read("quarkus.datasource.reactive.url[0]=postgresql://u:p@localhost/shop")
                        .orElseThrow())
                .matches("postgresql://u:p@localhost:\\d+/shop");
        assertThat(read("quarkus.datasource.reactive.url[1]=postgresql://127.0.0.1:1/shop"))
                .isPresent();
        assertThat(targets.all())
                .extracting(target ->
                        target.name() + " " + target.proxy().upstream().authority())
                .containsExactly(
                        "datasource:<default>:reactive/1 localhost:5432",
                        "datasource:<default>:reactive/2 127.0.0.1:1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        quarkus.redis.hosts=redis://localhost:1 quarkus.redis.client-type=cluster | Traffic to redis:<default> may go around this fault: a cluster
        kafka.bootstrap.servers=localhost:1 kafka.security.protocol=ssl           | Traffic to kafka:<default> may go around this fault: under TLS
        quarkus.mongodb.connection-string=mongodb://localhost:1/?directConnection=false | Traffic to mongodb:<default> may go around this fault: the driver learns
        quarkus.datasource.jdbc.url=jdbc:oracle:thin:@//localhost:1/shop          | Traffic to datasource:<default>:jdbc may go around this fault: an Oracle listener
        quarkus.datasource.reactive.url=sqlserver://localhost:1                   | Traffic to datasource:<default>:reactive may go around this fault: SQL Server can send
        quarkus.datasource.jdbc.url=jdbc:mariadb://localhost:1/?sslMode=verify-full | Traffic to datasource:<default>:jdbc may go around this fault: a MariaDB server
        quarkus.datasource.jdbc.url=jdbc:db2://localhost:1/a:enableSysplexWLB=true; | Traffic to datasource:<default>:jdbc may go around this fault: the driver reroutes
        quarkus.datasource.jdbc.url=jdbc:aws-wrapper:postgresql://localhost:1/a   | Traffic to datasource:<default>:jdbc may go around this fault: the AWS wrapper
        quarkus.mongodb.connection-string=mongodb://localhost:1/?replicaSet=rs    | Traffic to mongodb:<default> may go around this fault: the driver learns
        """)
    void aFaultWarnsOfATopologyThatGoesAroundIt(String settings, String warning) {
        List<String> logged = new ArrayList<>();
        Handler handler = new java.util.logging.StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                logged.add(record.getMessage().formatted(record.getParameters()));
            }
        };
        var log = java.util.logging.Logger.getLogger(ProxiedTarget.class.getName());
        log.addHandler(handler);
        try {
            assertThat(read(settings)).isPresent();
            targets.all().get(0).apply(Fault.parse("hangs"), new Strikes());
        } finally {
            log.removeHandler(handler);
        }
        assertThat(logged).singleElement().asString().startsWith(warning);
    }

    @Test
    void kafkaOverTlsTakesOnlyFaultsOnBytesFromTheStart() {
        assertThat(read("kafka.bootstrap.servers=localhost:1 kafka.security.protocol=SSL"))
                .isPresent();
        assertThat(targets.all()
                        .get(0)
                        .unsupportedReason(Fault.parse("loses-reply"))
                        .orElseThrow())
                .startsWith("its session is encrypted");
    }
}
