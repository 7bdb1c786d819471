package dev.aftermath.protocol.sql;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import java.util.List;
import java.util.Optional;

/** What the calls of an SQL database mean. */
public final class SqlSemantics implements CallSemantics {

    // A serialization failure may be retried, and a cancelled statement may not.
    private static final List<String> ON_STATEMENTS =
            List.of("resets", "fails-with:40001", "fails-with:57014", "fails-with:40001 always");
    private static final List<String> ON_COMMITS = List.of(
            "resets",
            "loses-reply",
            "fails-with:40001",
            "fails-with:57014",
            "loses-reply always",
            "fails-with:40001 always");

    /** Why {@code failsWith} can't take this code. */
    public static Optional<String> unsupportedCodeReason(String code) {
        return code.matches("(?!0[012])[0-9A-Z]{5}")
                ? Optional.empty()
                : Optional.of(
                        "'" + code
                                + "' is not the SQLSTATE of an error. Use five digits or capitals, such as 40001 for a serialization failure");
    }

    /** PostgreSQL's drivers look types up in the catalog, once for each connection. */
    @Override
    public Role role(CallRecord call) {
        boolean looksUp = call.operation().equals("SELECT") && call.path().startsWith("pg_catalog.");
        return looksUp ? Role.HOUSEKEEPING : CallSemantics.super.role(call);
    }

    @Override
    public String name(CallRecord call) {
        return (call.operation() + " " + call.path()).strip();
    }

    /** Within a transaction a lost reply is the same as a reset. One that comes late would only hold its locks against the retry. */
    @Override
    public List<String> faults(CallRecord call, Role role) {
        if (!call.head().commit().scope().isEmpty()) {
            return ON_COMMITS;
        }
        return Verbs.controls(call.operation()) ? List.of("resets") : ON_STATEMENTS;
    }

    @Override
    public boolean meansToChange(CallRecord call) {
        return Verbs.CHANGES_ROWS.contains(call.operation());
    }

    @Override
    public boolean showsEffects() {
        return true;
    }
}
