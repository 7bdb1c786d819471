package dev.aftermath.wire.smtp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.Effect;
import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import dev.aftermath.history.Headers;
import dev.aftermath.wire.Link;
import dev.aftermath.wire.Piece;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class SmtpFramer extends SessionFramer {
    private static final Set<String> UPKEEP = Set.of("EHLO", "HELO", "STARTTLS", "AUTH", "RSET", "NOOP", "QUIT");
    private static final Pattern COMMAND = Pattern.compile("([A-Za-z]{4,12})(?: (.*))?\\r?\\n", Pattern.DOTALL);
    private static final Pattern REPLY = Pattern.compile("([2-5]\\d\\d)(-?).*", Pattern.DOTALL);
    private static final Pattern SUBJECT = Pattern.compile("(?im)^Subject:.*+(?:\\r?\\n[ \\t].*+)*+");
    private static final Pattern MAILBOX = Pattern.compile("<([^>]*)>");
    private static final int ASKS_FOR_CREDENTIALS = 334;
    private static final int ASKS_FOR_MESSAGE = 354;
    private static final int MAX_LINE = 64 << 10;

    private final Set<String> recipients = new TreeSet<>();
    private int askedFor;
    private int scanned;

    SmtpFramer(Link link, SmtpProtocol protocol) {
        super(link, protocol, UPKEEP::contains);
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (askedFor != ASKS_FOR_MESSAGE) {
            return askedFor == 0 && !Character.isLetter(bytes.getByte(0)) ? UNKNOWN : lineLength(bytes);
        }
        for (int end; (end = 1 + bytes.indexOf(scanned, bytes.writerIndex(), (byte) '\n')) > 0; scanned = end) {
            if (end - scanned == ".\r\n".length()
                    && bytes.getByte(scanned) == '.'
                    && bytes.getByte(scanned + 1) == '\r') {
                scanned = 0;
                return end;
            }
        }
        return MORE;
    }

    private static int lineLength(ByteBuf bytes) {
        int length = 1 + bytes.bytesBefore((byte) '\n');
        return length == MORE && bytes.readableBytes() > MAX_LINE ? UNKNOWN : length;
    }

    @Override
    protected void request(ByteBuf unit) {
        CallRecord call = link.awaited();
        if (askedFor == ASKS_FOR_MESSAGE && call != null) {
            call.requestBody().append(unit.nioBuffer());
        } else if (askedFor == 0) {
            beginCommand(unit.toString(UTF_8));
        }
        askedFor = 0;
        send(unit);
    }

    private void beginCommand(String line) {
        Matcher command = COMMAND.matcher(line);
        // BDAT is followed by raw bytes (RFC 3030).
        if (!command.matches() || command.group(1).equalsIgnoreCase("BDAT")) {
            throw new IllegalArgumentException("Not a command");
        }
        String verb = command.group(1).toUpperCase(Locale.ROOT);
        Matcher mailbox = MAILBOX.matcher(line);
        boolean addressed = (verb.equals("MAIL") || verb.equals("RCPT")) && mailbox.find();
        begin(verb, addressed ? mailbox.group(1) : "", verb.equals("DATA"), "");
    }

    @Override
    protected int replyLength(ByteBuf bytes) {
        return Character.isDigit(bytes.getByte(0)) ? lineLength(bytes) : UNKNOWN;
    }

    @Override
    protected void reply(ByteBuf unit) {
        Matcher reply = REPLY.matcher(unit.toString(ISO_8859_1));
        if (!reply.matches()) {
            throw new IllegalArgumentException("Not a reply");
        }
        int code = Integer.parseInt(reply.group(1));
        boolean goesOn = !reply.group(2).isEmpty();
        CallRecord call = link.awaited();
        if (code == ASKS_FOR_CREDENTIALS || code == ASKS_FOR_MESSAGE) {
            askedFor = code;
            replyGoesOn(unit, Piece.Part.INTERIM);
        } else if (call == null || goesOn) {
            replyGoesOn(unit, Piece.Part.BODY);
        } else {
            CallRecord.ReplyHead head = new CallRecord.ReplyHead(code, Headers.NONE);
            if (head.accepts()) {
                accepted(call);
            }
            replyEnds(unit, head);
            if (head.accepts() && call.operation().equals("STARTTLS")) {
                encryptionBegins();
            }
        }
    }

    private void accepted(CallRecord call) {
        switch (call.operation()) {
            case "MAIL" -> recipients.clear();
            case "RCPT" -> recipients.add(call.path());
            case "DATA" -> {
                // A mail that is sent again has a new Message-ID and Date, but the same recipients and subject.
                Matcher subject = SUBJECT.matcher(call.body());
                String identity = String.join(",", recipients) + " "
                        + Change.digest(UTF_8.encode(subject.find() ? subject.group() : ""));
                call.history().append(new Change(call, Effect.Kind.CREATE, "mail", identity, identity, 1));
            }
            default -> {}
        }
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        String error = ((Action.FailsWith) action).code();
        int code = Integer.parseInt(error.substring(0, 3));
        // The one reply after which a server closes (RFC 5321, section 3.8).
        if (code == 421) {
            link.closeWhenAnswered();
        }
        String line = error.contains(" ") ? error : error + " Aftermath failed this " + call.operation();
        return made(new CallRecord.ReplyHead(code, Headers.NONE), Unpooled.copiedBuffer(line + "\r\n", UTF_8));
    }
}
