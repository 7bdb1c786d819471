package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.wire.Dialogue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PostgresFramerTest {
    private static final String SEEDS = "dev.aftermath.wire.Dialogue#seeds";
    private static final String SSL_REQUEST = sized("\004\322\026\057");
    private static final String GSS_REQUEST = sized("\004\322\026\060");
    private static final String FLUSH = message('H', "");
    private static final String SYNC = message('S', "");
    private static final String ABORTED_BEGIN = query("BEGIN; SELECT 'failed by Aftermath'::text::int");
    private static final String REAL_ERROR = message('E', "VERROR\0\0");
    private static final String FAILED_BEGIN =
            message('E', "SERROR\0VERROR\0C40001\0MAftermath failed this BEGIN with 40001\0\0");

    private static String sized(String body) {
        return new String(ByteBuffer.allocate(4).putInt(4 + body.length()).array(), ISO_8859_1) + body;
    }

    private static String message(char type, String body) {
        return type + sized(body);
    }

    private static String query(String sql) {
        return message('Q', sql + "\0");
    }

    private static String run(String statement, String value) {
        return message('B', "\0" + statement + "\0\0\0\0\1\0\0\0\1" + value + "\0\0") + message('E', "\0\0\0\0\0");
    }

    private static String done(String status, String... tags) {
        return Arrays.stream(tags).map(tag -> message('C', tag + "\0")).collect(joining()) + message('Z', status);
    }

    private static Dialogue loggedIn(long seed) throws IOException {
        return new Dialogue(new PostgresProtocol(), seed)
                .client(SSL_REQUEST)
                .server("N")
                .client(sized("\0\3\0\0user\0shop\0\0"))
                .server(message('R', "\0\0\0\3"))
                .client(message('p', "hunter2\0"))
                .server(message('R', "\0\0\0\0") + done("I"));
    }

    @ParameterizedTest
    @MethodSource(SEEDS)
    void callsAreTheSameHoweverTheBytesAreSplit(int seed) throws IOException {
        try (Dialogue dialogue = loggedIn(seed)) {
            dialogue.client(query("BEGIN")
                            + message('P', "S_1\0insert into Orders values ($1)\0\0\0")
                            + run("S_1", "a")
                            + SYNC)
                    .server(done("T", "BEGIN") + message('1', "") + message('2', "") + done("T", "INSERT 0 1"))
                    .client(run("S_1", "b") + message('H', ""))
                    .server(message('2', "") + message('C', "INSERT 0 2\0"))
                    .client(SYNC)
                    .server(done("T"))
                    .client(query("select 1"))
                    .server(message('D', "\0\1\0\0\0\1Z").repeat(40) + done("T", "SELECT 40"));
            assertThat(dialogue.commits()).isEmpty();
            dialogue.client(query("commit"))
                    .server(done("I", "COMMIT") + message('A', "\0\0\0\1news\0\0"))
                    .client(query("alter role shop password 'hunter2'"))
                    .server(message('E', "C42501\0\0") + done("I"))
                    .client(query("copy orders from stdin"))
                    .server(message('G', "\0\0\0"))
                    .client(message('d', "c\n") + message('c', ""))
                    .server(done("I", "COPY 1"))
                    .client(message('X', ""));

            assertThat(dialogue.calls())
                    .containsExactly(
                            "CONNECT -> 200",
                            "BEGIN -> 200",
                            "INSERT orders -> 200",
                            "INSERT orders -> 200",
                            "SYNC -> 200",
                            "SELECT -> 200",
                            "COMMIT -> 200",
                            "ALTER -> 500",
                            "COPY orders -> 200");
            assertThat(dialogue.commits()).containsExactly("COMMIT [orders]", "ALTER [+]", "COPY [orders]");
            assertThat(dialogue.bodies())
                    .contains("insert into Orders values ($1) -- parameters ")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aSessionThatNegotiatesTlsIsRelayedAsBytes() throws IOException {
        try (Dialogue dialogue = new Dialogue(new PostgresProtocol(), 0)) {
            dialogue.client(SSL_REQUEST).server("S").client("\026\003").server("\026");
            assertThat(dialogue.unsupportedReason("fails-with:40001").orElseThrow())
                    .startsWith("its session is encrypted");
        }
    }

    private static Dialogue withTls(String parameters) throws IOException {
        JdbcTls tls = JdbcTls.of("jdbc:postgresql:shop?" + parameters, name -> Optional.empty())
                .orElseThrow();
        SqlSession.Connector none = server -> {
            throw new IllegalStateException("Nobody asks for effects");
        };
        return new Dialogue(new PostgresProtocol(none, () -> tls), 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        N  | 60000 | 08004 | The server does not support SSL.
        SZ | 60000 | 08P01 | An error occurred while setting up the SSL connection.
        '' | 1     | 08001 | The server did not set up SSL in time.
        """)
    void aServerThatDoesNotSetUpTlsNeverGetsTheLogIn(String answer, int millis, String state, String text)
            throws IOException {
        try (Dialogue dialogue = withTls("sslmode=require&connectTimeout=1&sslResponseTimeout=" + millis)) {
            dialogue.client(sized("\0\3\0\0user\0shop\0\0"), SSL_REQUEST)
                    .server(answer, message('E', "SFATAL\0VFATAL\0C" + state + "\0M" + text + "\0\0"));
            assertThat(dialogue.serverSeesClose()).isTrue();
            assertThat(dialogue.clientSeesClose()).isTrue();
            assertThat(dialogue.calls()).containsExactly("CONNECT -> 500");
        }
    }

    @Test
    void gssapiEncryptionPassesWhereTheProxyWouldHaveUsedTls() throws IOException {
        try (Dialogue dialogue = withTls("sslmode=require")) {
            dialogue.client(GSS_REQUEST).server("G").client(sized("token"));
            assertThat(dialogue.unsupportedReason("loses-reply").orElseThrow()).startsWith("its session is encrypted");
        }
    }

    @Test
    void faultsThatCannotWorkAreRefused() throws IOException {
        try (Dialogue dialogue = loggedIn(0)) {
            assertThat(dialogue.unsupportedReason("fails-with:deadlock"))
                    .contains(
                            "'deadlock' is not the SQLSTATE of an error. Use five digits or capitals, such as 40001 for a serialization failure");
            assertThat(dialogue.unsupportedReason("responds-with:503"))
                    .contains("only HTTP has statuses. Use failsWith(code) or losesReply()");
            assertThat(dialogue.unsupportedReason("delivers-twice")).isPresent();
        }
    }

    @ParameterizedTest
    @MethodSource(SEEDS)
    void eachFlushEndsACallAndAnErrorDiscardsUpToTheSync(int seed) throws IOException {
        String prepare = message('P', "\0insert into orders values ($1)\0\0\0") + message('D', "S\0") + FLUSH;
        try (Dialogue dialogue = loggedIn(seed)) {
            dialogue.client(prepare)
                    .server(message('1', "") + message('t', "\0\0") + message('N', "Mhint\0\0") + message('n', ""))
                    .client(run("", "a") + FLUSH + FLUSH + run("", "b") + FLUSH + run("", "c") + FLUSH + SYNC)
                    .server(message('2', "") + message('C', "INSERT 0 1\0") + message('E', "VERROR\0\0") + done("I"))
                    .client(run("", "d") + query("select 1"))
                    .server(message('2', "") + message('C', "INSERT 0 1\0") + done("I", "SELECT 0"));

            assertThat(dialogue.calls())
                    .containsExactly(
                            "CONNECT -> 200",
                            "PARSE -> 200",
                            "INSERT orders -> 200",
                            "INSERT orders -> 500",
                            "INSERT orders -> 500",
                            "SYNC -> 500",
                            "INSERT orders -> 200",
                            "SELECT -> 200");
            assertThat(dialogue.commits()).containsExactly("SYNC [orders]", "SELECT [orders]");
        }
    }

    @Test
    void aPortalOutlivesTheEndOfACallThatWasSentBeforeIt() throws IOException {
        String fetch = message('E', "cursor\0\0\0\0\1") + SYNC;
        String open = message('P', "\0select 1\0\0\0") + message('B', "cursor\0\0\0\0\0\0\0\0");
        try (Dialogue dialogue = loggedIn(0)) {
            dialogue.client(query("commit") + query("begin") + open + fetch)
                    .server(done("I", "COMMIT") + done("T", "BEGIN") + message('s', "") + done("T"))
                    .client(fetch)
                    .server(done("T", "SELECT 0"));
            assertThat(dialogue.calls()).endsWith("SELECT -> 200", "SELECT -> 200");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        select nextval('Purchase_SEQ')             | true
        begin; select nextval('Purchase_SEQ')      | true
        set role shop                              | true
        set role shop; insert into t values (1)    | false
        select nextval('Purchase_SEQ'), n from t   | false
        begin                                      | false
        """)
    void theExplorerSparesOnlyWhatSomeRunsLack(String sql, boolean housekeeping) throws IOException {
        try (Dialogue dialogue = loggedIn(0)) {
            dialogue.client(query(sql));

            assertThat(dialogue.lastCall().head().housekeeping()).isEqualTo(housekeeping);
        }
    }

    @Test
    void aFatalErrorEndsItsCall() throws IOException {
        try (Dialogue dialogue = new Dialogue(new PostgresProtocol(), 0)) {
            dialogue.client(sized("\0\3\0\0user\0shop\0\0")).server(message('E', "SFATAL\0VFATAL\0C53300\0\0"));
            assertThat(dialogue.calls()).containsExactly("CONNECT -> 500");
        }
    }

    @ParameterizedTest
    @MethodSource(SEEDS)
    void aNewerClientNegotiatesItsVersionAndCancelsWithALongKey(int seed) throws IOException {
        String key = "\0\0\0\7" + "k".repeat(256);
        try (Dialogue session = new Dialogue(new PostgresProtocol(), seed);
                Dialogue cancel = new Dialogue(new PostgresProtocol(), seed)) {
            session.client(GSS_REQUEST)
                    .server("N")
                    .client(SSL_REQUEST)
                    .server("N")
                    .client(sized("\0\3\0\3user\0shop\0\0"))
                    .server(message('v', "\0\3\0\2\0\0\0\0")
                            + message('R', "\0\0\0\0")
                            + message('K', key)
                            + done("I"));
            cancel.client(SSL_REQUEST).server("N").client(sized("\004\322\026\056" + key));
            assertThat(session.calls()).containsExactly("CONNECT -> 200");
            assertThat(cancel.calls()).isEmpty();
        }
    }

    @Test
    void aSessionThatNegotiatesGssapiIsEncrypted() throws IOException {
        try (Dialogue dialogue = new Dialogue(new PostgresProtocol(), 0)) {
            dialogue.client(GSS_REQUEST).server("G").client(sized("token"));
            assertThat(dialogue.unsupportedReason("loses-reply").orElseThrow()).startsWith("its session is encrypted");
        }
    }

    @Test
    void aBackslashEscapesWhereTheServerSaysSo() throws IOException {
        try (Dialogue dialogue = loggedIn(0)) {
            dialogue.client(query("set standard_conforming_strings = off"))
                    .server(message('S', "standard_conforming_strings\0off\0") + done("I", "SET"))
                    .client(query("update users set note = 'it\\'s', password = 'hunter2'"));
            assertThat(dialogue.bodies()).contains("password = '***'").doesNotContain("hunter2");
        }
    }

    @ParameterizedTest
    @MethodSource(SEEDS)
    void statementsBehindAFailedBeginMeetAnAbortedTransaction(int seed) throws IOException {
        String insert = query("insert into orders values (1)");
        try (Dialogue dialogue = loggedIn(seed).fault("fails-with:40001 on:BEGIN")) {
            dialogue.client(query("BEGIN") + insert, ABORTED_BEGIN + insert)
                    .server(message('C', "BEGIN\0") + REAL_ERROR + done("E"), FAILED_BEGIN + done("E"))
                    .server(REAL_ERROR + done("E"));
        }
    }

    @Test
    void aClientThatWaitsForItsFailedBeginIsLeftWithNoTransaction() throws IOException {
        try (Dialogue dialogue = loggedIn(0).fault("fails-with:40001 on:BEGIN")) {
            dialogue.client(query("BEGIN"), ABORTED_BEGIN)
                    .server(message('C', "BEGIN\0") + REAL_ERROR + done("E"), "")
                    .client("", query("ROLLBACK"))
                    .server(done("I", "ROLLBACK"), FAILED_BEGIN + done("I"))
                    .client(query("select 1"))
                    .server(done("I", "SELECT 0"));
        }
    }
}
