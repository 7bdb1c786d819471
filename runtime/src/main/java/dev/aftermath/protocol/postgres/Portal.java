package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.wire.SecretDigest;

/** A statement with its values. With a row limit, it runs over several calls. */
final class Portal {

    final Statement statement;
    private final String values;

    /** {@code values} is a digest of those that are bound to it, or empty. */
    Portal(Statement statement, String values) {
        this.statement = statement;
        this.values = values;
    }

    Command command() {
        return statement.command();
    }

    /** What the history keeps. A digest stands for constants that may be credentials, so that two calls still compare. */
    String shown() {
        String whole = withValues(statement.text(), values);
        return statement.secret() ? withValues(statement.masked(), SecretDigest.of(UTF_8.encode(whole))) : whole;
    }

    private static String withValues(String sql, String digest) {
        return digest.isEmpty() ? sql : sql + " -- parameters " + digest;
    }
}
