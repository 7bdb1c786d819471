package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import dev.aftermath.history.Digest;
import dev.aftermath.wire.SecretDigest;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement with its values, and the rows that it has come to. With a row limit, it runs over several calls. */
final class Portal {
    private static final Pattern ROWS =
            Pattern.compile("(INSERT|UPDATE|DELETE|MERGE|COPY|SELECT)(?: \\d+)? (\\d{1,18})");

    final Statement statement;

    private String values;
    private Command command;
    private long rows;
    private boolean ran;

    /** {@code values} is a digest of those that are bound to it, or empty. */
    Portal(Statement statement, String values) {
        this.statement = statement;
        this.values = values;
        command = statement.command();
    }

    Command command() {
        return command;
    }

    /** The rows that the client sent for a {@code COPY} are its values. */
    void copied(String digest) {
        values = digest;
    }

    /** Takes the tag of its {@code CommandComplete}, which counts only the rows since it was last suspended. */
    void completed(String tag) {
        Matcher counted = ROWS.matcher(tag);
        if (counted.matches()) {
            rows += Long.parseLong(counted.group(2));
            // Only the tag tells what an EXECUTE ran.
            if (command.verb().equals("EXECUTE")) {
                command = new Command(counted.group(1), "(prepared)", false);
            }
        }
    }

    /** It has made all its changes by now, though the client may never fetch the rest of its rows. */
    void suspended(long fetched) {
        rows += fetched;
    }

    /** True only the first time. */
    boolean begins() {
        boolean first = !ran;
        ran = true;
        return first;
    }

    /** Tells the history of its changes, which this call has committed. */
    void commit(CallRecord call) {
        for (InnerWrite write : statement.innerWrites()) {
            report(call, write.command(), write.returned() ? Math.max(rows, write.listed()) : write.listed());
        }
        report(call, command, rows);
    }

    private void report(CallRecord call, Command change, long records) {
        if (change.changesRows() && records > 0) {
            call.history()
                    .append(new Change(call, change.kind(), change.subject(), statement.masked(), digest(), records));
        }
    }

    /** What the history keeps. A digest stands for constants that may be credentials, so that two calls still compare. */
    String shown() {
        return statement.secret() ? withValues(statement.masked(), digest()) : withValues(statement.text(), values);
    }

    private String digest() {
        ByteBuffer whole = UTF_8.encode(withValues(statement.text(), values));
        return statement.secret() ? SecretDigest.of(whole) : Digest.of(whole);
    }

    private static String withValues(String sql, String digest) {
        return digest.isEmpty() ? sql : sql + " -- parameters " + digest;
    }
}
