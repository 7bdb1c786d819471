package dev.aftermath.quarkus.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.fault.Fault;
import dev.aftermath.quarkus.DataLibrary;
import dev.aftermath.quarkus.client.restclient.RestClientRecorder;
import dev.aftermath.quarkus.target.AddressInterceptor;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import io.quarkus.runtime.LaunchMode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a packaged application is started with. Addresses are only rewritten here, and nothing connects to them. */
class LaunchTest {
    interface Payments {}

    private static final String PAYMENTS = "quarkus.rest-client.\"" + Payments.class.getName() + "\".url";

    @TempDir
    Path main;

    @TempDir
    Path test;

    @AfterEach
    void stopProxies() {
        Targets.renew();
    }

    private Map<String, String> rewritten(String application, Map<String, String> launched) throws IOException {
        Files.writeString(main.resolve("application.properties"), application);
        Targets.renew();
        Targets targets = Targets.current();
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader both =
                new URLClassLoader(new URL[] {test.toUri().toURL(), main.toUri().toURL()}, before)) {
            Thread.currentThread().setContextClassLoader(both);
            targets.packaged(Configs.ofProcess(launch(false, launched), launched, Map.of())
                    .withInterceptors(new AddressInterceptor())
                    .build());
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
        List.of(DataLibrary.values()).forEach(library -> library.addTo(targets, LaunchMode.NORMAL));
        new RestClientRecorder().declare("payments", Payments.class.getName(), "payments", "", false);
        return Addresses.rewritten(targets);
    }

    private Launch launch(boolean isNative, Map<String, String> properties) {
        return new Launch(Path.of("shop-runner"), isNative, properties, List.of(), List.of(test));
    }

    private static ProxiedTarget target(String name) {
        return Targets.current().named(name).get(0);
    }

    @Test
    void theProcessSeesItsProfileAndNoneOfTheTestsResources() throws IOException {
        Files.writeString(
                test.resolve("application.properties"), "%prod.quarkus.rest-client.payments.url=http://localhost:1");

        Map<String, String> properties = rewritten("""
                %test.quarkus.rest-client.payments.url=http://localhost:2
                %prod.quarkus.rest-client.payments.url=http://localhost:3/v1
                """, Map.of());

        ProxiedTarget payments = target("rest-client:payments");
        assertThat(properties)
                .isEqualTo(Map.of(PAYMENTS, "http://" + payments.proxy().authority() + "/v1"));
        assertThat(payments.proxy().upstream().port()).isEqualTo(3);
    }

    @Test
    void aTestResourceWinsOverAMoreSpecificNameInTheFile() throws IOException {
        rewritten(PAYMENTS + "=http://localhost:1", Map.of("payments/mp-rest/url", "http://localhost:2"));

        assertThat(target("rest-client:payments").proxy().upstream().port()).isEqualTo(2);
    }

    @Test
    void aClientWithTlsSettingsOfItsOwnKeepsItsAddress() throws IOException {
        String url = "quarkus.rest-client.payments.url=https://localhost:1\n";
        assertThat(rewritten(url, Map.of())).containsKey(PAYMENTS);

        assertThat(rewritten(url + "quarkus.rest-client.payments.trust-store=ca.p12", Map.of()))
                .isEmpty();
        assertThat(target("rest-client:payments").whyLeftAlone())
                .get()
                .asString()
                .contains("TLS settings");
    }

    @Test
    void anAddressThatAClientReadsIsGivenThoughItIsNotSet() throws IOException {
        assertThat(rewritten("""
                quarkus.mailer.host=localhost
                kafka.bootstrap.servers=localhost:1
                mp.messaging.outgoing.orders.topic=orders
                mp.messaging.incoming.alerts.connector=smallrye-rabbitmq
                """, Map.of()))
                .containsOnlyKeys(
                        "quarkus.mailer.port",
                        "kafka.bootstrap.servers",
                        "mp.messaging.outgoing.orders.bootstrap.servers");
    }

    @Test
    void aSettingThatNamesARewrittenOneKeepsItsValue() throws IOException {
        assertThat(rewritten("""
                quarkus.datasource.jdbc.url=jdbc:postgresql://localhost:1/shop
                quarkus.datasource.jdbc.additional-jdbc-properties.sslmode=require
                quarkus.datasource.audit.jdbc.url=jdbc:postgresql://localhost/audit?socketFactory=Own
                quarkus.datasource.audit.jdbc.additional-jdbc-properties.sslmode=${quarkus.datasource.jdbc.additional-jdbc-properties.sslmode}
                """, Map.of()))
                .containsEntry("quarkus.datasource.jdbc.additional-jdbc-properties.sslmode", "disable")
                .containsEntry("quarkus.datasource.audit.jdbc.additional-jdbc-properties.sslmode", "require");
    }

    @Test
    void callsAtTheJdbcConnectionAreRefusedWithTheReason() throws IOException {
        rewritten("""
                quarkus.datasource.jdbc.url=jdbc:mariadb://localhost:1/shop
                quarkus.datasource.cache.jdbc.url=jdbc:h2:mem:cache
                """, Map.of());

        String why = "its calls show only at the JDBC connection, which is in the application's own process";
        ProxiedTarget server = target("datasource:<default>:jdbc");
        assertThat(server.unsupportedReason(Fault.parse("hangs"))).isEmpty();
        assertThat(server.unsupportedReason(Fault.parse("loses-reply")))
                .get()
                .asString()
                .startsWith(why);
        assertThat(target("datasource:cache:jdbc").whyLeftAlone())
                .get()
                .asString()
                .startsWith(why);
    }

    @Test
    void aRestartWipesNoDatabaseThatOutlivesTheProcess() throws IOException {
        String wiping = """
                quarkus.hibernate-orm.schema-management.strategy=drop-and-create
                quarkus.flyway.audit.clean-at-start=true
                """;
        rewritten(wiping, Map.of());
        assertThat(Restarts.keepingData(Targets.current().config()))
                .isEqualTo(Map.of(
                        "quarkus.hibernate-orm.schema-management.strategy",
                        "none",
                        "quarkus.flyway.audit.clean-at-start",
                        "false"));

        rewritten(wiping + "quarkus.datasource.jdbc.url=jdbc:h2:mem:shop", Map.of());
        assertThat(Restarts.keepingData(Targets.current().config())).isEmpty();
    }

    @Test
    void aNativeExecutableGetsTheArgumentsThatAJarGets() {
        Map<String, String> launched = Map.of(
                "quarkus.test.arg-line", "-Xmx64m",
                "quarkus.test.env.REGION", "eu",
                "quarkus.aftermath.real-writes", "payments");
        Launch binary = launch(true, launched);
        Launch jar = launch(false, launched);

        ProcessBuilder started =
                Command.of(binary, Configs.ofTest(binary).build()).with(Map.of("a", "b"));

        List<String> words = started.command();
        assertThat(words)
                .startsWith("shop-runner", "-Xmx64m")
                .contains("-Da=b", "-Dquarkus.profile=prod")
                .noneMatch(word -> word.contains("aftermath."));
        assertThat(started.environment()).containsEntry("REGION", "eu");
        assertThat(Command.of(jar, Configs.ofTest(jar).build())
                        .with(Map.of("a", "b"))
                        .command())
                .containsSequence(words.subList(1, words.size()))
                .endsWith("-jar", "shop-runner");
    }
}
