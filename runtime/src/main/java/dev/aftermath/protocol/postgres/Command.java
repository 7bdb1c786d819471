package dev.aftermath.protocol.postgres;

import dev.aftermath.protocol.sql.Statement;

/** What names a call: the verb and the table of a {@link Statement}. */
record Command(String verb, String table) {
    static Command of(Statement statement) {
        return new Command(statement.verb(), statement.table());
    }

    boolean begins() {
        return verb.equals("BEGIN");
    }
}
