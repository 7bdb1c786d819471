package dev.aftermath.protocol.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.fault.Action;
import dev.aftermath.history.Body;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SecretDigest;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

final class RedisFramer extends SessionFramer {
    private static final Set<String> HOLD_CREDENTIALS = Set.of("AUTH", "HELLO", "ACL", "CONFIG", "MIGRATE", "SENTINEL");
    private static final Set<String> HOUSEKEEPING = Set.of("HELLO", "AUTH", "SELECT", "CLIENT", "PING");
    // After these, replies no longer come one for each command.
    private static final Set<String> STREAMS = Set.of(
            "SUBSCRIBE",
            "PSUBSCRIBE",
            "SSUBSCRIBE",
            "UNSUBSCRIBE",
            "PUNSUBSCRIBE",
            "SUNSUBSCRIBE",
            "MONITOR",
            "SYNC",
            "PSYNC");
    // Any other command counts as a write, which costs the explorer trials and never hides one.
    private static final Pattern READS = Pattern.compile(
            "AUTH|HELLO|PING|ECHO|SELECT|INFO|CLIENT|COMMAND|TIME|MULTI|DISCARD|(UN)?WATCH|[HM]?GET|GET(RANGE|BIT)|HMGET|HGETALL|H?EXISTS|TYPE|P?TTL"
                    + "|H?KEYS|HVALS|[HSZ]?SCAN|(STR|[HLX])LEN|L(RANGE|INDEX|POS)|SMEMBERS|SM?ISMEMBER|[SZ]CARD|ZM?SCORE|ZCOUNT|Z(REV)?RANK"
                    + "|[XZ](REV)?RANGE(BYSCORE|BYLEX)?|XREAD|DBSIZE|JSON\\.M?GET|FT\\.SEARCH|\\w+_RO");

    private static final String UNKNOWN_COMMAND = "FAILED-BY-AFTERMATH";
    private static final int MAX_KEY = 1024;
    private static final Pattern NAME = Pattern.compile("[\\w.-]+");

    private final RedisProtocol protocol;
    private final Set<String> written = new HashSet<>();
    private final ValueScanner requests = new ValueScanner();
    private final ValueScanner replies = new ValueScanner();
    // The commands that came inside a transaction. Weak, as one may be delivered twice or never.
    private final Set<CallRecord> queued = Collections.newSetFromMap(new WeakHashMap<>());
    // The MULTIs whose substitute has the first of its two replies still to come.
    private final Set<CallRecord> doomed = new HashSet<>();
    private boolean queueing;

    RedisFramer(ProxyConnection connection, RedisProtocol protocol) {
        super(connection, protocol, HOUSEKEEPING::contains);
        this.protocol = protocol;
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        byte first = bytes.getByte(0);
        return first == '*' ? requests.length(bytes) : Character.isLetter(first) ? lineLength(bytes) : UNKNOWN;
    }

    @Override
    protected void request(ByteBuf unit) {
        List<ByteBuf> words = unit.getByte(0) == '*' ? words(unit) : inlineWords(unit);
        String command = words.get(0).toString(UTF_8).toUpperCase(Locale.ROOT);
        List<ByteBuf> arguments = words.subList(1, words.size());
        if (STREAMS.contains(command)) {
            streamBegins();
            send(unit, false);
            return;
        }
        if (command.equals("CLIENT")
                && !arguments.isEmpty()
                && arguments.get(0).toString(UTF_8).equalsIgnoreCase("REPLY")) {
            loseTrack(ProxyConnection.UNREADABLE);
            send(unit, false);
            return;
        }
        boolean write = !READS.matcher(command).matches();
        if (command.equals("AUTH") || command.equals("HELLO") || command.equals("SELECT")) {
            protocol.loggedIn(
                    command,
                    arguments.stream().map(word -> word.toString(ISO_8859_1)).toList());
        }
        CallRecord call = begin(
                command, "", write, "", !write && HOUSEKEEPING.contains(command), commit(command, write, arguments));
        keep(command, arguments, call.requestBody());
        if (queueing) {
            queued.add(call);
        }
        queueing = queueing ? !endsTransaction(command) : command.equals("MULTI");
        send(unit);
    }

    /** Any short argument of a write may be a key. Within a transaction they add up until its {@code EXEC}. */
    private Commit commit(String command, boolean write, List<ByteBuf> arguments) {
        if (!queueing) {
            written.clear();
        }
        if (write
                && !HOLD_CREDENTIALS.contains(command)
                && connection.proxy().store().isObserved()) {
            arguments.stream()
                    .filter(word -> word.readableBytes() <= MAX_KEY)
                    .forEach(word -> written.add(word.toString(ISO_8859_1)));
        } else if (write) {
            written.add("");
        }
        if (queueing ? !endsTransaction(command) : command.equals("MULTI")) {
            return Commit.PENDING;
        }
        return write ? Commit.of(written) : Commit.NONE;
    }

    private static void keep(String command, List<ByteBuf> arguments, Body body) {
        if (HOLD_CREDENTIALS.contains(command)) {
            body.append(UTF_8.encode(Secrets.MASK));
            return;
        }
        // As bytes, so that the checksum tells apart values that are binary or longer than what is kept.
        ByteBuf joined = Unpooled.buffer(
                arguments.stream().mapToInt(each -> each.readableBytes() + 1).sum());
        arguments.forEach(each -> joined.writeByte(' ').writeBytes(each));
        joined.skipBytes(arguments.isEmpty() ? 0 : 1);
        String kept =
                joined.toString(joined.readerIndex(), Math.min(joined.readableBytes(), Body.KEPT_BYTES), ISO_8859_1);
        body.append(
                Secrets.mentionsPassword(kept)
                        ? UTF_8.encode(Secrets.MASK + " " + SecretDigest.of(joined.nioBuffer()))
                        : joined.nioBuffer());
        joined.release();
    }

    private static boolean endsTransaction(String command) {
        return command.equals("EXEC") || command.equals("DISCARD") || command.equals("RESET");
    }

    private static List<ByteBuf> words(ByteBuf command) {
        List<ByteBuf> words = new ArrayList<>();
        int at = ValueScanner.lineEnd(command, 0);
        while (at < command.writerIndex()) {
            int start = ValueScanner.lineEnd(command, at);
            int size = ValueScanner.number(command, at, start);
            words.add(command.slice(start, size));
            at = start + size + 2;
        }
        return words;
    }

    /** A command as a person types it. Quotes can only join its arguments, which are kept as they were written. */
    private static List<ByteBuf> inlineWords(ByteBuf line) {
        String[] words = line.toString(ISO_8859_1).strip().split("\\s+");
        if (!NAME.matcher(words[0]).matches()) {
            throw new IllegalArgumentException("Not a command");
        }
        return Stream.of(words)
                .map(word -> Unpooled.wrappedBuffer(word.getBytes(ISO_8859_1)))
                .toList();
    }

    @Override
    protected int replyLength(ByteBuf bytes) {
        return replies.length(bytes);
    }

    @Override
    protected void reply(ByteBuf unit) {
        byte type = unit.getByte(0);
        if (type == '>' || type == '|') {
            replyGoesOn(unit, Fragment.Part.INTERIM);
        } else if (doomed.remove(connection.awaited())) {
            replyGoesOn(unit, Fragment.Part.BODY);
        } else {
            replyEnds(unit, type == '-' || type == '!' ? ERROR : OK);
        }
    }

    /**
     * A command that fails while it is queued dooms its transaction, and an {@code EXEC} that fails ends it. A failed
     * {@code MULTI} opens a doomed one, so that the commands that are pipelined behind it don't run on their own.
     */
    @Override
    public Optional<Object> substitute(CallRecord call) {
        if (queued.contains(call)) {
            return Optional.of(encode(endsTransaction(call.operation()) ? "DISCARD" : UNKNOWN_COMMAND));
        }
        if (call.operation().equals("MULTI")) {
            doomed.add(call);
            return Optional.of(encode("MULTI", UNKNOWN_COMMAND));
        }
        return Optional.empty();
    }

    /** A client that waits for the reply to its {@code MULTI} takes an error to mean that no transaction is open. */
    @Override
    public Optional<Object> afterSubstitute(CallRecord call) {
        if (queued.contains(call) || isPipelined(call)) {
            return Optional.empty();
        }
        queueing = false;
        return Optional.of(encode("DISCARD"));
    }

    private static ByteBuf encode(String... commands) {
        ByteBuf bytes = Unpooled.buffer();
        for (String command : commands) {
            bytes.writeCharSequence("*1\r\n$" + command.length() + "\r\n" + command + "\r\n", UTF_8);
        }
        return bytes;
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        String error = ((Action.FailsWith) action).code();
        return made(
                ERROR,
                Unpooled.copiedBuffer(
                        "-" + (error.contains(" ") ? error : error + " Aftermath failed this " + call.operation())
                                + "\r\n",
                        UTF_8));
    }
}
