package dev.aftermath.protocol.postgres;

import dev.aftermath.protocol.sql.Statement;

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
        return Command.of(statement);
    }

    String shown() {
        return statement.shown(values);
    }
}
