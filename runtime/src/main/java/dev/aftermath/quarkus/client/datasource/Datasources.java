package dev.aftermath.quarkus.client.datasource;

import static java.util.Objects.requireNonNull;

import dev.aftermath.protocol.jdbc.Database;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.protocol.postgres.ClientTls;
import dev.aftermath.protocol.postgres.JdbcSession;
import dev.aftermath.protocol.postgres.JdbcTls;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.postgres.SqlSession;
import dev.aftermath.protocol.sql.Drivers;
import dev.aftermath.quarkus.target.AsWritten;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Login;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.RawTcp;
import dev.aftermath.wire.Route;
import java.lang.annotation.Annotation;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The JDBC or the reactive side of each datasource. */
public final class Datasources extends Clients {
    private static final Set<String> JDBC_TYPES = Set.of("javax.sql.DataSource", "io.agroal.api.AgroalDataSource");
    private static final Pattern POOL_TYPES = Pattern.compile("io\\.vertx\\.(mutiny\\.)?\\w+client\\.\\w*Pool");

    private static final String NO_JDBC_CALLS =
            "its calls show only at the JDBC connection, which is in the application's own process";

    /** An address as the user wrote it, and the TLS settings that its proxy has taken over. */
    private record Written(DatabaseUrl url, @Nullable ClientTls tls) {}

    private final Map<String, Written> written = new ConcurrentHashMap<>();
    private final Targets targets;
    private final boolean reactive;

    public Datasources(Targets targets, boolean reactive) {
        super(
                targets,
                "quarkus.datasource",
                reactive
                        ? "reactive\\.url(?:\\[\\d{1,4}])?|" + Pattern.quote(ReactiveTls.MODE)
                        : "jdbc\\.(?:url|additional-jdbc-properties\\.\"?sslmode\"?)");
        this.reactive = reactive;
        this.targets = targets;
    }

    @Override
    protected String targetName(String client) {
        return "datasource:" + client + (reactive ? ":reactive" : ":jdbc");
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        // An expression for another datasource's setting must keep the TLS that is taken from that one.
        Optional<String> value = AsWritten.read(client::value);
        return AsWritten.read(() -> client.key().contains("ssl")
                        ? value.filter(mode -> proxyTakesOverTls(client)).map(mode -> "disable")
                        : value.flatMap(url -> rewrite(client, url)))
                .or(() -> value.equals(client.value()) ? Optional.empty() : value);
    }

    /** Whether the property for the SSL mode must say that the client is not to ask for TLS. */
    private boolean proxyTakesOverTls(Client client) {
        return client.elements(reactive ? "reactive.url" : "jdbc.url").stream()
                .allMatch(
                        each -> each.value().flatMap(url -> rewrite(each, url)).isPresent()
                                && Optional.ofNullable(written(each).tls())
                                        .filter(tls -> tls.mode() != ClientTls.Mode.ON_REQUEST)
                                        .isPresent());
    }

    private Optional<String> rewrite(Client client, String text) {
        DatabaseUrl url = new DatabaseUrl(text);
        // A driver that goes around the proxy must still encrypt.
        ClientTls tls = url.isPostgres() && url.detour() == null ? tlsOf(client, text) : null;
        written.put(client.name() + client.key(), new Written(url, tls));
        Supplier<Protocol> protocol = url.isPostgres()
                ? () -> new PostgresProtocol(
                        server -> connect(client, server), () -> written(client).tls())
                : RawTcp::new;
        boolean verifies = tls == null && (verifiesName(client) || url.verifiesName());
        return standBefore(client, new Servers(protocol, url::swapped, verifies, url.detour()))
                .map(proxied -> tls == null
                        ? proxied
                        : tls instanceof JdbcTls jdbc ? jdbc.plain(proxied) : ReactiveTls.plain(proxied));
    }

    private Written written(Client client) {
        return requireNonNull(written.get(client.name() + client.key()));
    }

    private @Nullable ClientTls tlsOf(Client client, String url) {
        String further = "jdbc.additional-jdbc-properties.";
        return reactive
                ? ReactiveTls.of(client, url).orElse(null)
                : JdbcTls.of(url, name -> client.get(further + name).or(() -> client.get(further + '"' + name + '"')))
                        .orElse(null);
    }

    private boolean verifiesName(Client client) {
        return reactive
                ? client.is(ReactiveTls.MODE, "verify.*")
                        || client.is("reactive.hostname-verification-algorithm", "https|ldaps")
                : client.is("jdbc.additional-jdbc-properties.sslmode", "verify.*")
                        || client.isOn("jdbc.additional-jdbc-properties.ssl");
    }

    @Override
    protected ProxiedTarget newTarget(String name, Client client, Supplier<Protocol> protocol) {
        DatabaseUrl url = written(client).url();
        if (reactive || !url.hasJdbcCalls()) {
            return super.newTarget(name, client, protocol);
        }
        if (targets.isPackaged()) {
            return super.newTarget(name, client, () -> new RawTcp(NO_JDBC_CALLS, "run the test as a @QuarkusTest"));
        }
        Database database = new Database(
                url.driver(),
                client.value().orElseThrow(),
                () -> Drivers.connect(written(client).url().forReading(), login(client)));
        return new JdbcTarget(name, client.property(client.key()), database, targets::network, targets.recorder()) {
            @Override
            public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
                return standsFor(type, qualifiers, client);
            }
        };
    }

    @Override
    protected Optional<String> withoutProxy(Client client, String why) {
        if (target(client, "", RawTcp::new) instanceof JdbcTarget database) {
            database.withoutProxy(why);
            return Optional.empty();
        }
        return super.withoutProxy(client, !reactive && targets.isPackaged() ? NO_JDBC_CALLS + ", and " + why : why);
    }

    /** Logs in to the real server as the datasource does. */
    private SqlSession connect(Client client, Route server) throws Exception {
        Server real =
                new Server(server.host().contains(":") ? "[" + server.host() + "]" : server.host(), server.port());
        String url = written(client).url().swapped(any -> real);
        return reactive
                ? new ReactiveSession(targets.network().vertx(), url, login(client), (ReactiveTls)
                        written(client).tls())
                : new JdbcSession(url, login(client));
    }

    private Properties login(Client client) {
        Config config = targets.config();

        Properties properties = Login.under(client.prefix());
        String further =
                client.property(reactive ? "reactive.additional-properties." : "jdbc.additional-jdbc-properties.");
        for (String name : config.getPropertyNames()) {
            if (name.startsWith(further)) {
                AsWritten.read(() -> config.getOptionalValue(name, String.class))
                        .ifPresent(value ->
                                properties.put(name.substring(further.length()).replace("\"", ""), value));
            }
        }
        return properties;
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
