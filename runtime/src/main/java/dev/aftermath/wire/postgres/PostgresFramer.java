package dev.aftermath.wire.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.wire.Link;
import dev.aftermath.wire.Piece;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class PostgresFramer extends SessionFramer {
    private static final String CONNECT = "CONNECT";
    private static final int VERSION = 3;
    // The codes of CancelRequest, SSLRequest and GSSENCRequest have this where a start-up message has its version.
    private static final int SPECIAL = 1234;
    private static final int MAX_STARTUP = 10_000;
    private static final String EXTENDED = "PBEDC";
    private static final String ENDS_UNIT = "SHQF";
    private static final String OUTSIDE_CALLS = "pdcfX";
    private static final String FROM_SERVER = "RKSZ123CDTtnsIENAGHWdcVv";
    private static final Set<String> UPKEEP = Set.of(CONNECT, "EMPTY", "PARSE", "SET", "SHOW");
    private static final Pattern FATAL = Pattern.compile("08...|28...|57P0.|53300|25P03");

    /** The statements of one call, and how far the server has come with them. */
    private static final class Batch {
        final List<Statement> statements = new ArrayList<>();
        boolean simple;
        boolean copiesIn;
        boolean failed;
        boolean replaced;
        int done;

        Statement next() {
            return done < statements.size() ? statements.get(done++) : Statement.EMPTY;
        }

        /** A driver sends its {@code BEGIN} along with the first statement, which is the one that counts. */
        Optional<Statement> main() {
            return statements.stream()
                    .filter(each -> !each.begins())
                    .findFirst()
                    .or(() -> statements.stream().findFirst());
        }
    }

    private final Transaction transaction;
    private final Statements statements = new Statements();
    private final Map<CallRecord, Batch> batches = new HashMap<>();
    private @Nullable Batch unsynced;
    private boolean started;
    private boolean negotiating;
    private int scanned;
    private char status = 'I';

    PostgresFramer(Link link, PostgresProtocol protocol, Transaction transaction) {
        super(link, protocol, UPKEEP::contains);
        this.transaction = transaction;
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (!started) {
            if (bytes.readableBytes() < 2 * Integer.BYTES) {
                return bytes.getByte(0) == 0 ? MORE : UNKNOWN;
            }
            int length = bytes.getInt(0);
            boolean known = bytes.getShort(4) == VERSION || bytes.getShort(4) == SPECIAL;
            return known && length >= 2 * Integer.BYTES && length <= MAX_STARTUP ? length : UNKNOWN;
        }
        while (scanned + Messages.HEADER <= bytes.readableBytes()) {
            int type = bytes.getByte(scanned);
            if (ENDS_UNIT.indexOf(type) >= 0 || OUTSIDE_CALLS.indexOf(type) >= 0) {
                return Messages.end(bytes, scanned);
            }
            if (EXTENDED.indexOf(type) < 0) {
                return UNKNOWN;
            }
            scanned = Messages.end(bytes, scanned);
        }
        return MORE;
    }

    @Override
    protected void request(ByteBuf unit) {
        if (!started) {
            start(unit);
            return;
        }
        byte last = unit.getByte(scanned);
        scanned = 0;
        List<Statement> run = statements.runBy(unit);
        Batch batch = unsynced;
        if (batch == null && OUTSIDE_CALLS.indexOf(last) >= 0) {
            send(unit);
            return;
        }
        if (batch == null) {
            batch = new Batch();
            batch.statements.addAll(run);
            batch.simple = last == 'Q';
            Optional<Statement> main = batch.main();
            batches.put(
                    begin(
                            main.map(Statement::command).orElse("PARSE"),
                            main.map(Statement::subject).orElse(""),
                            run.stream().anyMatch(Statement::writes),
                            run.stream().map(Statement::shown).collect(joining(";\n"))),
                    batch);
        } else {
            batch.statements.addAll(run);
        }
        unsynced = last == 'H' ? batch : null;
        send(unit, unsynced == null);
    }

    private void start(ByteBuf unit) {
        started = unit.getShort(4) == VERSION;
        negotiating = !started;
        if (started) {
            batches.put(begin(CONNECT, "", false, ""), new Batch());
        }
        send(unit);
    }

    /** Takes all whole messages at once, so that rows in bulk cost one write. */
    @Override
    protected int replyLength(ByteBuf bytes) {
        if (negotiating) {
            return 1;
        }
        int at = 0;
        while (at + Messages.HEADER <= bytes.readableBytes()) {
            byte type = bytes.getByte(at);
            if (type != 'D' && FROM_SERVER.indexOf(type) < 0) {
                return at > 0 ? at : UNKNOWN;
            }
            int end = Messages.end(bytes, at);
            if (type == 'Z' && end <= bytes.readableBytes()) {
                return end;
            }
            if (end > bytes.readableBytes()) {
                return at > 0 ? at : end;
            }
            at = end;
        }
        return at;
    }

    @Override
    protected void reply(ByteBuf unit) {
        CallRecord call = link.awaited();
        Batch batch = batches.get(call);
        if (call == null || batch == null) {
            unasked(unit);
            return;
        }
        byte last = 0;
        for (int at = 0; at < unit.writerIndex(); at = Messages.end(unit, at)) {
            last = unit.getByte(at);
            if (last != 'D') {
                follow(call, batch, last, Messages.body(unit, at));
            }
        }
        if (last == 'Z') {
            batches.remove(call);
            replyEnds(unit, batch.failed ? ERROR : OK);
        } else {
            // After these the server waits for the client: for a password, or for the rows of a COPY.
            replyGoesOn(unit, last == 'R' || last == 'G' ? Piece.Part.INTERIM : Piece.Part.BODY);
        }
        // In replication, and in a COPY by extended query, a Sync no longer stands for one ReadyForQuery.
        if (last == 'W') {
            streamBegins();
        } else if (batch.copiesIn && !batch.simple) {
            stopFraming();
        }
    }

    private void unasked(ByteBuf unit) {
        byte answer = negotiating ? unit.getByte(0) : (byte) 'N';
        negotiating = false;
        replyGoesOn(unit, Piece.Part.BODY);
        if (answer == 'S' || answer == 'G') {
            encryptionBegins();
        } else if (answer != 'N') {
            stopFraming();
        }
    }

    private void follow(CallRecord call, Batch batch, byte type, ByteBuf body) {
        switch (type) {
            case 'C' -> {
                String tag = Messages.readString(body);
                Statement statement = batch.replaced ? Statement.EMPTY : batch.next();
                // A COPY to the client has the same tag as one that writes.
                if (batch.copiesIn || !tag.startsWith("COPY")) {
                    transaction.completed(call, statement, tag);
                }
            }
            case 'I', 's' -> batch.next();
            case 'G' -> batch.copiesIn = true;
            case 'E' -> batch.failed = true;
            case 'Z' -> {
                status = (char) body.readByte();
                if (status == 'I') {
                    transaction.idle(call, batch.failed);
                    statements.forgetNamedPortals();
                }
            }
            default -> {}
        }
    }

    /** Makes the server meet a real error, so that it aborts the transaction as it would for the made-up one. */
    @Override
    public Optional<Object> substitute(CallRecord call) {
        Batch batch = requireNonNull(batches.get(call));
        if (call.operation().equals(CONNECT)) {
            return Optional.empty();
        }
        batch.replaced = true;
        Statement main = batch.main().orElse(Statement.EMPTY);
        boolean opens = !main.begins()
                && !batch.statements.isEmpty()
                && batch.statements.get(0).begins();
        String sql = main.endsTransaction()
                ? "ROLLBACK"
                : (opens ? "BEGIN; " : "") + "SELECT 'failed by Aftermath'::text::int";
        return Optional.of(Messages.of('Q', sql + "\0"));
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        String code = ((Action.FailsWith) action).code();
        boolean fatal = call.operation().equals(CONNECT) || FATAL.matcher(code).matches();
        String severity = fatal ? "FATAL" : "ERROR";
        ByteBuf error = Messages.of(
                'E',
                "S" + severity + "\0V" + severity + "\0C" + code + "\0MAftermath failed this " + call.operation()
                        + " with " + code + "\0\0");
        if (fatal) {
            link.closeWhenAnswered();
            return made(ERROR, error);
        }
        return made(ERROR, Unpooled.wrappedBuffer(error, Messages.of('Z', String.valueOf(status))));
    }
}
