package dev.aftermath.protocol.sql;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the calls of an SQL database mean. */
public final class SqlSemantics implements CallSemantics {

    private static final String CLOCK =
            "\\b(?:(?:now|(?:clock|statement|transaction|unix|utc)_timestamp|get(?:utc)?date|sysdatetime)\\s*\\(\\d?\\)"
                    + "|(?:current_(?:timestamp|date)|localtimestamp|sys(?:date|timestamp))\\b(?:\\(\\d?\\))?)|'now'";
    private static final Pattern CLOCK_IN_A_CONDITION =
            Pattern.compile("(?is)(?>.*?\\bwhere\\b)(?=.*?(?:" + CLOCK + "))(.*)");
    private static final Pattern RECKONING = Pattern.compile(
            "(?i)interval|date_?(add|sub|diff)|timestamp(add|diff)|\\bage\\(|'now'\\s*,|(?:" + CLOCK + ")\\s*[-+]");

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
    public boolean begins(CallRecord call) {
        return call.operation().equals("BEGIN");
    }

    @Override
    public boolean rollsBack(CallRecord call) {
        return call.operation().equals("ROLLBACK");
    }

    @Override
    public ClockUse clockUse(CallRecord call) {
        Matcher condition = CLOCK_IN_A_CONDITION.matcher(call.body());
        if (!condition.lookingAt()) {
            return ClockUse.NONE;
        }
        return RECKONING.matcher(condition.group(1)).find() ? ClockUse.AGE : ClockUse.DEADLINE;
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
