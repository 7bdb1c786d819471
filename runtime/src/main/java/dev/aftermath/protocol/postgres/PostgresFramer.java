package dev.aftermath.protocol.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Digest;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call is what a client sends before it may wait: a simple query, or extended messages up to a Sync or a Flush. */
final class PostgresFramer extends SessionFramer {
    private static final String CONNECT = "CONNECT";
    private static final int VERSION = 3;
    // The codes of CancelRequest, SSLRequest and GSSENCRequest have this where a start-up message has its version.
    private static final int SPECIAL = 1234;
    private static final int CANCEL_REQUEST = SPECIAL << 16 | 5678;
    private static final int MAX_STARTUP = 10_000;
    private static final String EXTENDED = "PBEDC";
    private static final String STAND_ALONE = "QFpdcfX";
    private static final String FROM_SERVER = "RKSZ123CDTtnsIENAGHWdcVv";
    // For a version, a password, or the rows of a COPY.
    private static final String ASKS_THE_CLIENT = "vRG";
    // A notification or a changed setting, which the client must get even where the reply is made up.
    private static final String ASYNCHRONOUS = "AS";
    private static final Set<String> HOUSEKEEPING = Set.of(CONNECT, "EMPTY", "PARSE", "SET", "SHOW");
    // Hibernate draws 50 ids at a time, so only some runs of an operation ask.
    private static final Pattern NEXT_ID = Pattern.compile("(?i)select nextval\\s?\\('[^']*'\\)");
    private static final Pattern FATAL = Pattern.compile("08...|28...|57P0.|53300|25P0[34]");

    // How the JDBC driver's start-up message goes on after the user, the database and the encoding.
    private static final String JDBC_STARTUP = "\0DateStyle\0ISO\0TimeZone\0";

    private final Transaction transaction;
    private final Encryption encryption;
    private final Statements statements = new Statements();
    private final Map<CallRecord, Batch> batches = new HashMap<>();
    private @Nullable Digest copiedRows;
    private boolean started;
    private boolean negotiating;
    // The server has agreed to encrypt. A client with no Kerberos ticket leaves all the same, and has hidden nothing.
    private boolean encryptionAgreed;
    private boolean jdbc;
    // What the client has sent since its last Sync.
    private boolean unsynced;

    // After an error in an extended message, the server discards all up to the next Sync.
    private boolean discarding;
    private int scanned;
    private int scannedMessages;
    private char status = 'I';

    PostgresFramer(
            ProxyConnection connection, PostgresProtocol protocol, Transaction transaction, @Nullable ClientTls tls) {
        super(connection, protocol, HOUSEKEEPING::contains);
        this.transaction = transaction;
        encryption = new Encryption(connection, tls);
    }

    @Override
    public void upstreamOpened(Channel upstream) {
        encryption.upstreamOpened(upstream);
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (encryptionAgreed) {
            encryptionBegins();
            return MORE;
        }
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
            if (type == 'S' || type == 'H') {
                return Messages.end(bytes, scanned);
            }
            if (STAND_ALONE.indexOf(type) >= 0) {
                return scanned > 0 ? scanned : Messages.end(bytes, 0);
            }
            if (EXTENDED.indexOf(type) < 0) {
                return UNKNOWN;
            }
            scanned = Messages.end(bytes, scanned);
            scannedMessages++;
        }
        return MORE;
    }

    @Override
    protected void request(ByteBuf unit) {
        if (!started) {
            start(unit);
            return;
        }
        int last = scanned < unit.writerIndex() ? unit.getByte(scanned) : 'H';
        int messages = scannedMessages;
        scanned = 0;
        scannedMessages = 0;
        if (last == 'Q' || last == 'F') {
            beginBatch(unit, Batch.Ending.SIMPLE, 0);
        } else if (last == 'S' || messages > 0) {
            beginBatch(unit, last == 'S' ? Batch.Ending.SYNC : Batch.Ending.FLUSH, messages);
        } else if (last == 'd' && copiedRows != null) {
            copiedRows.add(Messages.body(unit, 0).nioBuffer());
        }
        send(unit);
    }

    private void start(ByteBuf unit) {
        if (unit.getInt(4) == TlsNegotiation.SSL_REQUEST && encryption.takesRequest()) {
            replyGoesOn(Unpooled.wrappedBuffer(new byte[] {'N'}), Fragment.Part.BODY);
            return;
        }
        started = unit.getShort(4) == VERSION;
        negotiating = !started && unit.getInt(4) != CANCEL_REQUEST;
        if (!negotiating) {
            encryption.begin(unit);
        }
        jdbc = unit.toString(UTF_8).contains(JDBC_STARTUP);
        if (started) {
            batches.put(begin(CONNECT, "", false, ""), new Batch(Batch.Ending.SIMPLE, List.of(), 0));
        }
        send(unit);
    }

    private void beginBatch(ByteBuf unit, Batch.Ending ending, int messages) {
        List<Portal> run = statements.runBy(unit);
        Batch batch = new Batch(ending, run, messages);
        boolean flushes = ending == Batch.Ending.FLUSH;
        Commit commit = transaction.next(run, flushes);
        boolean write = !commit.scope().isEmpty() || run.stream().anyMatch(portal -> portal.statement.mayWrite());
        Optional<Command> main = batch.main();
        // Outside a transaction block, it is the Sync that commits what was only flushed.
        String operation = main.map(Command::verb).orElse(unsynced && !flushes ? "SYNC" : "PARSE");
        CallRecord call = begin(
                operation,
                main.map(Command::table).orElse(""),
                write,
                run.stream().map(Portal::shown).collect(joining(";\n")),
                run.isEmpty() ? HOUSEKEEPING.contains(operation) : isHousekeeping(run),
                commit);
        batches.put(call, batch);
        unsynced = flushes && (unsynced || !run.isEmpty());
    }

    /** A driver may send its {@code BEGIN} along with it. */
    private static boolean isHousekeeping(List<Portal> run) {
        List<Portal> rest =
                run.stream().filter(portal -> !portal.command().begins()).toList();
        return !rest.isEmpty()
                && rest.stream()
                        .allMatch(portal -> HOUSEKEEPING.contains(
                                        portal.command().verb())
                                || NEXT_ID.matcher(portal.statement.text()).matches());
    }

    /** Takes all whole messages at once, up to one that may end a reply, so that rows in bulk cost one write. */
    @Override
    protected int replyLength(ByteBuf bytes) {
        if (negotiating) {
            return 1;
        }
        Batch batch = batches.get(connection.awaited());
        boolean singly = batch != null && (batch.ending == Batch.Ending.FLUSH || batch.replaced);
        int at = 0;
        while (at + Messages.HEADER <= bytes.readableBytes()) {
            byte type = bytes.getByte(at);
            if (type != 'D' && FROM_SERVER.indexOf(type) < 0) {
                return at > 0 ? at : UNKNOWN;
            }
            int end = Messages.end(bytes, at);
            if (end > bytes.readableBytes()) {
                return at > 0 ? at : end;
            }
            if (type == 'Z' || type == 'E' || (singly && type != 'D')) {
                return end;
            }
            at = end;
        }
        return at;
    }

    @Override
    protected void reply(ByteBuf unit) {
        if (encryption.triesAgainAfter(unit)) {
            return;
        }
        CallRecord call = connection.awaited();
        Batch batch = batches.get(call);
        if (call == null || batch == null) {
            unasked(unit);
            return;
        }
        byte last = 0;
        boolean ends = false;
        for (int at = 0; at < unit.writerIndex(); at = Messages.end(unit, at)) {
            last = unit.getByte(at);
            if (last != 'D') {
                follow(call, batch, last, Messages.body(unit, at));
                ends = batch.endsWith(last) || (last == 'E' && Messages.isFatal(Messages.body(unit, at)));
            }
        }
        if (ends) {
            // A made-up answer is asked for while the call ends. Its substitute may have a sequel, which is awaited
            // then.
            replyEnds(unit, batch.failed ? ERROR : OK);
            if (!call.equals(connection.awaited())) {
                batches.remove(call);
            }
        } else {
            boolean news = batch.replaced && ASYNCHRONOUS.indexOf(last) >= 0;
            replyGoesOn(unit, news || ASKS_THE_CLIENT.indexOf(last) >= 0 ? Fragment.Part.INTERIM : Fragment.Part.BODY);
        }
        // In replication, and in a COPY by extended query, a Sync no longer stands for one ReadyForQuery.
        if (last == 'W') {
            streamBegins();
        } else if (copiedRows != null && batch.ending != Batch.Ending.SIMPLE) {
            loseTrack(ProxyConnection.UNREADABLE);
        }
    }

    @Override
    protected CallRecord.@Nullable ReplyHead endWithoutReply(CallRecord call) {
        Batch batch = discarding ? batches.get(call) : null;
        if (batch == null || batch.discarded) {
            return null;
        }
        batch.discarded = true;
        batch.failed = true;
        return batch.ending == Batch.Ending.SYNC ? null : ERROR;
    }

    private void unasked(ByteBuf unit) {
        byte answer = negotiating ? unit.getByte(0) : (byte) 'N';
        negotiating = false;
        replyGoesOn(unit, Fragment.Part.BODY);
        if (answer == 'S' || answer == 'G') {
            encryptionAgreed = true;
        } else if (answer != 'N') {
            loseTrack(ProxyConnection.UNREADABLE);
        }
    }

    private void follow(CallRecord call, Batch batch, byte type, ByteBuf body) {
        switch (type) {
            case 'C' -> {
                if (copiedRows != null) {
                    call.requestBody().append(UTF_8.encode(" -- rows " + copiedRows));
                    copiedRows = null;
                }
            }
            case 'G' -> copiedRows = new Digest();
            case 'S' -> statements.parameterChanged(body);
            case 'E' -> {
                batch.failed = true;
                copiedRows = null;
                discarding = batch.ending == Batch.Ending.FLUSH;
            }
            case 'Z' -> ready(batch, (char) body.readByte());
            default -> {}
        }
    }

    private void ready(Batch batch, char newStatus) {
        batch.openedAborted = status == 'I' && newStatus == 'E';
        status = newStatus;
        discarding = false;
        batches.values().removeIf(each -> each.discarded && each != batch);
        // A later call that is already on its way may have opened a transaction or a portal.
        if (batches.size() == 1) {
            transaction.settled(status != 'I');
            if (status == 'I') {
                statements.forgetPortals();
            }
        }
    }

    @Override
    public Optional<Object> substitute(CallRecord call) {
        return call.operation().equals(CONNECT)
                ? Optional.empty()
                : Optional.of(requireNonNull(batches.get(call)).replaceByFailure());
    }

    /**
     * A client that waits for the reply to its {@code BEGIN} takes an error to mean that no transaction is open. The JDBC
     * driver never waits for its own, which is a simple query, though the statement behind it may arrive later.
     */
    @Override
    public Optional<Object> afterSubstitute(CallRecord call) {
        if (!call.operation().equals("BEGIN")) {
            return Optional.empty();
        }
        Batch batch = requireNonNull(batches.get(call));
        boolean waits = !isPipelined(call) && !(jdbc && batch.ending == Batch.Ending.SIMPLE);
        return batch.openedAborted && waits ? Optional.of(Messages.of('Q', "ROLLBACK\0")) : Optional.empty();
    }

    @Override
    public boolean closesAfter(CallRecord call, Action action) {
        return call.operation().equals(CONNECT)
                || FATAL.matcher(((Action.FailsWith) action).code()).matches();
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        String code = ((Action.FailsWith) action).code();
        boolean fatal = closesAfter(call, action);
        ByteBuf error = Messages.error(
                fatal ? "FATAL" : "ERROR", code, "Aftermath failed this " + call.operation() + " with " + code);
        if (fatal) {
            return made(ERROR, error);
        }
        Batch batch = requireNonNull(batches.get(call));
        // The client has had its one error for all that is discarded.
        ByteBuf reply = batch.discarded ? error.clear() : error;
        boolean ready = batch.ending == Batch.Ending.SYNC || (batch.ending == Batch.Ending.SIMPLE && !batch.discarded);
        return made(ERROR, ready ? reply.writeBytes(Messages.of('Z', String.valueOf(status))) : reply);
    }
}
