package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.protocol.postgres.JdbcSession;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.postgres.SqlSession;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Login;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.RawTcp;
import dev.aftermath.wire.Route;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** The JDBC or the reactive side of each datasource. */
public final class Datasources extends Clients {
    private static final Set<String> JDBC_TYPES = Set.of("javax.sql.DataSource", "io.agroal.api.AgroalDataSource");
    private static final Pattern POOL_TYPES = Pattern.compile("io\\.vertx\\.(mutiny\\.)?\\w+client\\.\\w*Pool");

    private final Targets targets;
    private final boolean reactive;

    public Datasources(Targets targets, boolean reactive) {
        super(targets, "quarkus.datasource", reactive ? "reactive\\.url(?:\\[\\d{1,4}])?" : "jdbc\\.url");
        this.reactive = reactive;
        this.targets = targets;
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
                                url.isPostgres()
                                        ? () -> new PostgresProtocol(server -> connect(client, server))
                                        : RawTcp::new,
                                url::swapped,
                                verifies || url.verifiesName(),
                                url.detour())));
    }

    /** Logs in to the real server as the datasource does. */
    private SqlSession connect(Client client, Route server) throws Exception {
        Config config = ConfigProvider.getConfig();
        Server real =
                new Server(server.host().contains(":") ? "[" + server.host() + "]" : server.host(), server.port());
        String url = new DatabaseUrl(config.getValue(client.property(client.key()), String.class)).swapped(any -> real);
        Properties properties = Login.under(client.prefix());
        String further =
                client.property(reactive ? "reactive.additional-properties." : "jdbc.additional-jdbc-properties.");
        for (String name : config.getPropertyNames()) {
            if (name.startsWith(further)) {
                config.getOptionalValue(name, String.class)
                        .ifPresent(value ->
                                properties.put(name.substring(further.length()).replace("\"", ""), value));
            }
        }
        return reactive
                ? new ReactiveSession(targets.network().vertx(), url, properties)
                : new JdbcSession(url, properties);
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
