package dev.aftermath.it.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.Call;
import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.Sql;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.reactive.datasource.ReactiveDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.mutiny.core.Vertx;
import io.vertx.mutiny.pgclient.PgConnection;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgException;
import jakarta.inject.Inject;
import java.io.DataInputStream;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;

/** The server is {@link Program#postgresWithTls}. Settings that are compared are tried with the proxy and without it. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class PostgresTlsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final String USES_TLS = "select ssl::int from pg_stat_ssl where pid = pg_backend_pid()";
    private static final String VARIED = "quarkus.datasource.varied.";

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    @Inject
    Vertx vertx;

    /** It has the driver's default, sslmode=prefer. */
    @Inject
    @DataSource("encrypted")
    AgroalDataSource encrypted;

    /** It checks the server's name, and logs in with a certificate. */
    @Inject
    @DataSource("verified")
    AgroalDataSource verified;

    /** Its mode is a property, which an XA datasource takes over what its URL says. */
    @Inject
    @DataSource("xa")
    AgroalDataSource xa;

    @Inject
    @ReactiveDataSource("verified")
    Pool reactive;

    private final List<String> properties = new ArrayList<>();

    @BeforeEach
    void createRolesAndTable() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:" + url("localhost", "shop", ""))) {
            Sql.run(connection, """
                do $$ begin
                    create role plain login password 'hunter2';
                    create role certified login superuser;
                    create table letters(id text);
                exception when duplicate_object then truncate letters;
                end $$""");
        }
    }

    @AfterEach
    void clearProperties() {
        properties.forEach(System::clearProperty);
    }

    private static String config(String property) {
        return ConfigProvider.getConfig().getValue(property, String.class);
    }

    /** Sets a property, and gives it as a client would read it. */
    private String set(String property, String value) {
        properties.add(property);
        System.setProperty(property, value);
        return config(property);
    }

    private static String file(String name) {
        return config("servers.postgres-tls-files") + "/" + name;
    }

    /** The host no-tls stands for a server that has none, and an @ for the folder of the certificates. */
    private static String url(String host, String user, String options) {
        String server =
                host.equals("no-tls") ? config("servers.postgres") : host + ":" + config("servers.postgres-tls-port");
        return "postgresql://%s/postgres?user=%s&password=hunter2&%s"
                .formatted(server, user, options.replace("@", file("")));
    }

    private static String jdbcOutcome(String url) {
        try (Connection connection = DriverManager.getConnection(url)) {
            return Sql.run(connection, USES_TLS) == 1 ? "encrypted" : "plain";
        } catch (SQLException refusal) {
            return refusal.getSQLState() + " " + refusal.getMessage().replaceFirst("^FATAL: ", "");
        }
    }

    private String reactiveOutcome(PgConnectOptions options) {
        try {
            PgConnection connection =
                    PgConnection.connect(vertx, options).await().atMost(PATIENCE);
            int ssl = connection
                    .query(USES_TLS)
                    .executeAndAwait()
                    .iterator()
                    .next()
                    .getInteger(0);
            connection.closeAndAwait();
            return ssl == 1 ? "encrypted" : "plain";
        } catch (RuntimeException refusal) {
            return refusal + " " + refusal.getCause();
        }
    }

    private void assertSelectWasRead(String target, String outcome) {
        assertThat(faults.target(target).calls("SELECT pg_stat_ssl").traffic().count())
                .isEqualTo(outcome.matches("encrypted|plain") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        localhost   | shop      | ApplicationName=default                      | encrypted
        localhost   | plain     | sslmode=prefer                               | plain
        no-tls      | shop      | sslmode=prefer                               | plain
        localhost   | shop      | sslmode=allow                                | encrypted
        localhost   | plain     | sslmode=allow                                | plain
        localhost   | shop      | sslmode=disable                              | 28000 no pg_hba.conf entry
        vendor.test | shop      | sslmode=require                              | encrypted
        localhost   | shop      | sslmode=require&gssEncMode=prefer            | encrypted
        localhost   | plain     | sslmode=require                              | 28000 no pg_hba.conf entry
        no-tls      | shop      | sslmode=require                              | 08004 The server does not support SSL
        vendor.test | shop      | sslmode=verify-ca&sslrootcert=@server.crt    | encrypted
        localhost   | shop      | sslmode=verify-ca&sslrootcert=@client.crt    | 08006 SSL error: PKIX
        localhost   | shop      | sslmode=verify-ca&sslrootcert=@missing.crt   | 08006 Could not open SSL root certificate
        store.test  | shop      | sslmode=verify-full&sslrootcert=@server.crt  | encrypted
        vendor.test | shop      | sslmode=verify-full&sslrootcert=@server.crt  | 08006 The hostname vendor.test could not be verified
        127.0.0.1   | shop      | ssl=true&sslrootcert=@server.crt             | 08006 The hostname 127.0.0.1 could not be verified
        localhost   | shop      | ssl=true&sslfactory=org.postgresql.ssl.NonValidatingFactory        | encrypted
        localhost   | shop      | sslmode=require&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory | 08006 SSL error: PKIX
        localhost   | certified | sslkey=@client.p12&sslpassword=hunter2       | encrypted
        localhost   | certified | sslkey=@client.key&sslcert=@client.crt&pemKeyAlgorithm=EC | encrypted
        localhost   | certified | sslkey=@missing.pk8&sslcert=@client.crt      | 08006 Could not read SSL key file
        localhost   | certified | sslmode=prefer                               | 28000 connection requires a valid client certificate
        """)
    void theJdbcDriverIsAdmittedAndRefusedAsWithNoProxy(String host, String user, String options, String expected) {
        String url = "jdbc:" + url(host, user, options);

        assertThat(jdbcOutcome(set(VARIED + "jdbc.url", url)))
                .startsWith(expected)
                .isEqualTo(jdbcOutcome(url));
        assertSelectWasRead("datasource:varied:jdbc", expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        localhost   | shop  | prefer      | server.crt | NONE  | encrypted
        localhost   | plain | prefer      | server.crt | NONE  | plain
        localhost   | plain | prefer      | client.crt | NONE  | plain
        no-tls      | shop  | prefer      | server.crt | NONE  | plain
        localhost   | shop  | allow       | server.crt | NONE  | encrypted
        localhost   | shop  | disable     | server.crt | NONE  | no pg_hba.conf entry
        localhost   | shop  | require     | all        | NONE  | encrypted
        localhost   | shop  | require     | usual      | NONE  | SSL error: PKIX
        no-tls      | shop  | require     | all        | NONE  | SSL
        vendor.test | shop  | verify-ca   | server.crt | NONE  | encrypted
        localhost   | shop  | verify-ca   | client.crt | NONE  | SSL error: PKIX
        localhost   | shop  | verify-ca   | usual      | NONE  | Trust options must be specified
        store.test  | shop  | verify-full | server.crt | HTTPS | encrypted
        127.0.0.1   | shop  | verify-full | server.crt | HTTPS | SSL error: No subject alternative names matching IP address 127.0.0.1
        """)
    void theReactiveClientIsAdmittedAndRefusedAsWithNoProxy(
            String host, String user, String mode, String trust, String algorithm, String expected) {
        String url = url(host, user, "sslmode=" + mode);
        PgConnectOptions direct = PgConnectOptions.fromUri(url)
                .setTrustAll(trust.equals("all"))
                .setHostnameVerificationAlgorithm(algorithm.replace("NONE", ""));
        set(VARIED + "reactive.trust-all", String.valueOf(direct.isTrustAll()));
        set(VARIED + "reactive.hostname-verification-algorithm", algorithm);
        if (trust.endsWith(".crt")) {
            direct.setTrustOptions(new PemTrustOptions().addCertPath(file(trust)));
            set(VARIED + "reactive.trust-certificate-pem", "true");
            set(VARIED + "reactive.trust-certificate-pem.certs", file(trust));
        }
        PgConnectOptions read = PgConnectOptions.fromUri(set(VARIED + "reactive.url", url));
        PgConnectOptions proxied = new PgConnectOptions(direct)
                .setHost(read.getHost())
                .setPort(read.getPort())
                .setSslMode(read.getSslMode());

        // The JVM's own resolver knows the names for tests, and Vert.x's doesn't.
        if (!host.endsWith(".test")) {
            // It keeps to itself what was wrong with a certificate.
            assertThat(reactiveOutcome(direct))
                    .contains(expected.startsWith("SSL error") ? "SSL handshake failed" : expected);
        }
        assertThat(reactiveOutcome(proxied)).contains(expected);
        assertSelectWasRead("datasource:varied:reactive", expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"encrypted", "verified"})
    void aLostCommitLeavesItsRowAndAFailedOneNone(String name) throws SQLException {
        AgroalDataSource pool = name.equals("verified") ? verified : encrypted;
        String target = "datasource:" + name + ":jdbc";
        faults.target(target).calls("COMMIT").forFirst(1).failsWith("40001");
        try (Connection connection = pool.getConnection()) {
            assertThat(Sql.run(connection, USES_TLS)).isEqualTo(1);
            connection.setAutoCommit(false);
            Sql.run(connection, "insert into letters values ('failed')");
            assertThatThrownBy(connection::commit).hasFieldOrPropertyWithValue("SQLState", "40001");
            faults.target(target).calls("COMMIT").forFirst(1).losesReply();
            Sql.run(connection, "insert into letters values ('lost')");
            assertThatThrownBy(connection::commit).hasFieldOrPropertyWithValue("SQLState", "08006");
        }
        assertThat(letters(target)).containsExactly("lost");
    }

    private List<String> letters(String target) {
        return effects.of(target).stream()
                .map(effect -> effect.after().path("id").asText())
                .toList();
    }

    @Test
    void anXaDatasourceHasCallsAndEffects() throws SQLException {
        Sql.run(xa, "insert into letters values ('xa')");
        assertThat(letters("datasource:xa:jdbc")).containsExactly("xa");
    }

    @Test
    void theReactivePoolTakesFaultsAndHasEffects() {
        String target = "datasource:verified:reactive";
        faults.target(target).calls("INSERT letters").forFirst(1).failsWith("40P01");
        assertThatThrownBy(reactive.query("insert into letters values ('failed')")::executeAndAwait)
                .isInstanceOf(PgException.class)
                .hasMessageContaining("40P01");
        reactive.query("insert into letters values ('sent')").executeAndAwait();
        assertThat(letters(target)).containsExactly("sent");
    }

    @Test
    void anExplorationFindsARetryThatWritesTwice() {
        Explorer.Operation retrying = trial -> {
            String insert = "insert into letters values ('" + trial.id() + "')";
            for (int attempt = 0; attempt < 2; attempt++) {
                if (catchThrowable(() -> Sql.run(encrypted, insert)) == null) {
                    return Claim.SUCCEEDED;
                }
            }
            return Claim.FAILED;
        };
        assertThatThrownBy(explorer.depth(1).menu("loses-reply").explore(retrying)::assertSafe)
                .hasMessageContaining("duplicate_effect");
    }

    @Test
    void aQueryIsCancelled() throws SQLException {
        try (Connection connection = verified.getConnection()) {
            var sleep = CompletableFuture.supplyAsync(
                    () -> catchThrowable(() -> Sql.run(connection, "select pg_sleep(50)")));
            Drill.eventually(() -> assertThat(
                            Sql.run(encrypted, "select count(*) from pg_stat_activity where wait_event = 'PgSleep'"))
                    .isEqualTo(1));
            connection.unwrap(PGConnection.class).cancelQuery();
            assertThat(sleep.join()).hasFieldOrPropertyWithValue("SQLState", "57014");
        }
        assertThat(faults.target("datasource:verified:jdbc")
                        .calls("SELECT")
                        .traffic()
                        .calls())
                .extracting(Call::status)
                .containsExactly(500);
    }

    @Test
    void aDatasourceThatTakesItsUrlFromAnotherKeepsItsTlsSettings() {
        String url = set(
                VARIED + "jdbc.url",
                "${quarkus.datasource.verified.jdbc.url}&user=plain&password=hunter2&sslrootcert="
                        + file("client.crt"));

        assertThat(jdbcOutcome(url)).startsWith("08006 SSL error: PKIX");
        assertSelectWasRead("datasource:varied:jdbc", "refused");
    }

    @Test
    void aDeclaredTargetHasCallsAndEffects() throws SQLException {
        String url = set(
                "app.ledger.url", "jdbc:" + url("localhost", "shop", "sslmode=verify-full&sslrootcert=@server.crt"));
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.run(connection, "insert into letters values ('declared')");
        }
        assertThat(letters("custom:ledger")).containsExactly("declared");
    }

    /** PostgreSQL takes this from version 17 on, so a socket stands in for it. */
    @Test
    void directNegotiationBeginsWithTheHandshakeAndNamesTheProtocol() throws Exception {
        char[] password = Program.PASSWORD.toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(new File(file("server.p12")), password), password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        try (ServerSocket server =
                context.getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout((int) PATIENCE.toMillis());
            String url = set(
                    VARIED + "jdbc.url",
                    "jdbc:postgresql://127.0.0.1:" + server.getLocalPort()
                            + "/shop?user=shop&sslmode=require&sslNegotiation=direct");
            var outcome = CompletableFuture.supplyAsync(() -> jdbcOutcome(url), task -> new Thread(task).start());
            try (SSLSocket socket = (SSLSocket) server.accept()) {
                socket.setHandshakeApplicationProtocolSelector((any, offered) -> offered.get(0));
                DataInputStream in = new DataInputStream(socket.getInputStream());
                assertThat(new String(in.readNBytes(in.readInt() - 4), UTF_8)).contains("user\0shop\0");
                assertThat(socket.getApplicationProtocol()).isEqualTo("postgresql");
                byte[] error = "SFATAL\0VFATAL\0C53300\0Mfull\0\0".getBytes(UTF_8);
                socket.getOutputStream()
                        .write(ByteBuffer.allocate(5 + error.length)
                                .put((byte) 'E')
                                .putInt(4 + error.length)
                                .put(error)
                                .array());
                assertThat(outcome.join()).isEqualTo("53300 full");
            }
        }
        assertThat(faults.target("datasource:varied:jdbc")
                        .calls("CONNECT")
                        .traffic()
                        .count())
                .isEqualTo(1);
    }
}
