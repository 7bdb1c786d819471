package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.RawTcp;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The JDBC or the reactive side of each datasource. */
public final class Datasources extends Clients {
    private static final Set<String> JDBC_TYPES = Set.of("javax.sql.DataSource", "io.agroal.api.AgroalDataSource");
    private static final Pattern POOL_TYPES = Pattern.compile("io\\.vertx\\.(mutiny\\.)?\\w+client\\.\\w*Pool");

    private final boolean reactive;

    public Datasources(Targets targets, boolean reactive) {
        super(targets, "quarkus.datasource", reactive ? "reactive\\.url(?:\\[\\d{1,4}])?" : "jdbc\\.url");
        this.reactive = reactive;
    }

    @Override
    protected String targetName(String client) {
        return "datasource:" + client + (reactive ? ":reactive" : ":jdbc");
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        boolean verifies = reactive
                ? client.is("reactive.postgresql.ssl-mode", "verify.*")
                        || client.is("reactive.hostname-verification-algorithm", "https|ldaps")
                : client.is("jdbc.additional-jdbc-properties.sslmode", "verify.*")
                        || client.isOn("jdbc.additional-jdbc-properties.ssl");
        return client.value()
                .map(DatabaseUrl::new)
                .flatMap(url -> standBefore(
                        client,
                        new Servers(
                                url.isPostgres() ? PostgresProtocol::new : RawTcp::new,
                                url::swapped,
                                verifies || url.verifiesName(),
                                url.detour())));
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        if (reactive ? POOL_TYPES.matcher(type.getName()).matches() : JDBC_TYPES.contains(type.getName())) {
            return Client.among(
                    true,
                    qualifiers,
                    "io.quarkus.agroal.DataSource",
                    "io.quarkus.reactive.datasource.ReactiveDataSource",
                    "jakarta.inject.Named");
        }
        return PersistenceUnits.datasourceOf(type, qualifiers, reactive);
    }
}
