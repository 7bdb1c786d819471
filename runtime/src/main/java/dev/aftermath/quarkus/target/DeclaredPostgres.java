package dev.aftermath.quarkus.target;

import dev.aftermath.protocol.postgres.JdbcSession;
import dev.aftermath.protocol.postgres.JdbcTls;
import dev.aftermath.protocol.postgres.PostgresProtocol;
import dev.aftermath.protocol.postgres.SqlSession;
import dev.aftermath.wire.Route;
import java.sql.SQLException;
import java.util.Optional;

/** A declared PostgreSQL target. Where its address is a JDBC URL, that has the log-in and the TLS settings. */
final class DeclaredPostgres {
    private final String property;
    private volatile String url = "";

    DeclaredPostgres(String property) {
        this.property = property;
    }

    PostgresProtocol protocol() {
        return new PostgresProtocol(this::logIn, () -> tls().orElse(null));
    }

    /** Notes the address as it was written, and gives the one for the client. */
    String rewrite(String written, String proxied) {
        url = written.strip();
        return tls().map(tls -> tls.plain(proxied)).orElse(proxied);
    }

    private Optional<JdbcTls> tls() {
        return url.startsWith("jdbc:postgresql:") ? JdbcTls.of(url, name -> Optional.empty()) : Optional.empty();
    }

    /** The user and password are in the URL, or in properties beside it. */
    private SqlSession logIn(Route server) throws ReflectiveOperationException, SQLException {
        if (!url.startsWith("jdbc:")) {
            throw new IllegalStateException(property + " is no JDBC URL, so Aftermath has no log-in for it");
        }
        return new JdbcSession(
                Server.swapIn(url, written -> server.authority()), Login.under(property.replaceFirst("\\.[^.]*$", "")));
    }
}
