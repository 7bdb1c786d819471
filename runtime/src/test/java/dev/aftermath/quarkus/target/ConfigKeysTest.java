package dev.aftermath.quarkus.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.quarkus.appointments.AppointmentsConfig;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigKeysTest {
    private static final ConfigKeys KEYS =
            ConfigKeys.of(AftermathConfig.class, AftermathRuntimeConfig.class, AppointmentsConfig.class);

    /** A name in capitals is an environment variable. */
    private static SmallRyeConfig configWith(String name) {
        Map<String, String> setting = Map.of(name, "${undefined}");
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withProfile("test")
                .withSources(
                        name.contains("QUARKUS_")
                                ? new EnvConfigSource(setting, 300)
                                : new PropertiesConfigSource(setting, "application.properties", 250))
                .build();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quarkus.aftermath.active",
                "quarkus.aftermath.real-writes[1]",
                "quarkus.aftermath.idempotency-keys.com.acme.Payments",
                "quarkus.aftermath.appointments.crm",
                "quarkus.aftermath.targets.\"a.b\".port-property",
                "quarkus.aftermath.sandboxes.\"com.acme.Payments\".charges.identity[0]",
                "%test.quarkus.aftermath.sandboxes.pay-api.charges.defaults.card.brand",
                "quarkus.aftermath.sandboxes.payments.enabled",
                "QUARKUS_AFTERMATH_SANDBOXES_PAY_API_OPENAPI",
                "%prod.quarkus.aftermath.typo",
                "quarkus.aftermath-other.key",
                "QUARKUS_AFTERMATH_AGENT_LEASE",
                "QUARKUS_AFTERMATH_REAL_WRITES_0_",
                "QUARKUS_AFTERMATH_IDEMPOTENCY_KEYS_PAY_API",
                "QUARKUS_AFTERMATH_TARGETS_GEO_PORT_PROPERTY",
                "_TEST_QUARKUS_AFTERMATH_SANDBOXES_PAY_API_CARD_CHARGES_REJECTS_STALE"
            })
    void acceptsEverySpellingOfAKey(String name) {
        assertThatNoException().isThrownBy(() -> KEYS.check(configWith(name)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        quarkus.aftermath.sandbox.payments.charges.path,        quarkus.aftermath.sandboxes.payments.charges.path
        quarkus.aftermath.sandboxes.pay.charges.identiy,        quarkus.aftermath.sandboxes.pay.charges.identity
        quarkus.aftermath.sandboxes.pay.api.charges.path,       quarkus.aftermath.sandboxes.pay-api.charges.path
        quarkus.aftermath.sandboxes.payments.path,              quarkus.aftermath.sandboxes.payments.<name>.path
        quarkus.aftermath.sandboxes.pay.charges.default.status, quarkus.aftermath.sandboxes.pay.charges.defaults.status
        quarkus.aftermath.sandboxes.payments.open-api,          quarkus.aftermath.sandboxes.payments.openapi
        quarkus.aftermath.agent.lease,                          quarkus.aftermath.agent-lease
        quarkus.aftermath.realWrites,                           quarkus.aftermath.real-writes
        quarkus.aftermath.enable,                               quarkus.aftermath.enabled
        quarkus.aftermath.idempotency-key.payments,             quarkus.aftermath.idempotency-keys.payments
        QUARKUS_AFTERMATH_SANDBOX_PAY_API_CHARGES_PATH,         QUARKUS_AFTERMATH_SANDBOXES_PAY_API_CHARGES_PATH
        QUARKUS_AFTERMATH_SANDBOXES_PAY_CHARGES_REJECT_STALE,   QUARKUS_AFTERMATH_SANDBOXES_PAY_CHARGES_REJECTS_STALE
        """)
    void namesTheNearestKey(String name, String nearest) {
        assertThatThrownBy(() -> KEYS.check(configWith(name)))
                .hasMessage(name + " is not a property of Aftermath. Did you mean " + nearest + "?");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        sandboxes.pay.api.charges.path,             sandboxes.pay-api.charges.path
        sandboxes.pay.card.charges.rejects.stale,   sandboxes.pay.card-charges.rejects-stale
        sandboxes.pay.api.charges.defaults.version, sandboxes.pay-api.charges.defaults.version
        sandboxes.pay.api.charges.identity[1],      sandboxes.pay-api.charges.identity[1]
        sandboxes."pay.api".charges.path,           sandboxes.pay-api.charges.path
        sandboxes.mailapi.mails.path,               sandboxes.mailApi.mails.path
        sandboxes.com.acme.bank[2].debits.path,     sandboxes."com.acme.Bank_2".debits.path
        sandboxes.pay.api.enabled,                  sandboxes.pay-api.enabled
        sandboxes.pay.api.charges.defaults.enabled, sandboxes.pay-api.charges.defaults.enabled
        idempotency.keys.pay.api,                   idempotency-keys.pay-api
        """)
    void aVariableNamesAClientHoweverThatIsSpelt(String listed, String meant) {
        EnvironmentNames names = new EnvironmentNames(KEYS, List.of("pay", "pay-api", "mailApi", "com.acme.Bank_2"));
        assertThat(names.respell(ConfigKeys.PREFIX + listed)).isEqualTo(ConfigKeys.PREFIX + meant);
    }
}
