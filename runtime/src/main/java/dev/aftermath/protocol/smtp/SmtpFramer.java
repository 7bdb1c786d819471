package dev.aftermath.protocol.smtp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionFramer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class SmtpFramer extends SessionFramer {
    private static final Set<String> HOUSEKEEPING = Set.of("EHLO", "HELO", "STARTTLS", "AUTH", "RSET", "NOOP", "QUIT");
    private static final Pattern COMMAND = Pattern.compile("([A-Za-z]{4,12})\\s.*", Pattern.DOTALL);
    private static final Pattern REPLY = Pattern.compile("([2-5]\\d\\d)(-?).*", Pattern.DOTALL);
    private static final Pattern MAILBOX = Pattern.compile("<(?:@[^:>]*+:)?((?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^>])*+)>");
    private static final Pattern STUFFED_DOT = Pattern.compile("(?<=^|\\r\\n)\\.");
    private static final Set<String> AFTER_LOG_IN = Set.of("MAIL", "RCPT", "DATA", "RSET", "NOOP", "QUIT");

    private static final String END_OF_DATA = ".\r\n";
    private static final int ASKS_FOR_CREDENTIALS = 334;
    private static final int ASKS_FOR_MESSAGE = 354;

    private final Set<String> recipients = new TreeSet<>();
    private boolean greeted;
    private int askedFor;
    private int scanned;

    SmtpFramer(ProxyConnection connection, SmtpProtocol protocol) {
        super(connection, protocol, HOUSEKEEPING::contains);
    }

    @Override
    protected int requestLength(ByteBuf bytes) {
        if (askedFor != ASKS_FOR_MESSAGE) {
            return askedFor == 0 && !Character.isLetter(bytes.getByte(0)) ? UNKNOWN : lineLength(bytes);
        }
        for (int end; (end = 1 + bytes.indexOf(scanned, bytes.writerIndex(), (byte) '\n')) > 0; scanned = end) {
            // A dot after a bare LF ends nothing (RFC 5321, section 4.1.1.4).
            if (end - scanned == END_OF_DATA.length()
                    && bytes.getByte(scanned) == '.'
                    && bytes.getByte(scanned + 1) == '\r'
                    && (scanned == 0 || (scanned > 1 && bytes.getByte(scanned - 2) == '\r'))) {
                scanned = 0;
                return end;
            }
        }
        return MORE;
    }

    @Override
    protected void request(ByteBuf unit) {
        CallRecord call = connection.awaited();
        if (askedFor == ASKS_FOR_MESSAGE && call != null) {
            String stuffed = unit.toString(0, unit.readableBytes() - END_OF_DATA.length(), ISO_8859_1);
            call.requestBody()
                    .append(ISO_8859_1.encode(STUFFED_DOT.matcher(stuffed).replaceAll("")));
        } else if (askedFor == 0) {
            String line = unit.toString(UTF_8);
            String verb = verb(line, call);

            Matcher mailbox = MAILBOX.matcher(line);
            boolean addressed = (verb.equals("MAIL") || verb.equals("RCPT")) && mailbox.find();
            begin(verb, addressed ? mailbox.group(1) : "", verb.equals("DATA"), "");
        }
        askedFor = 0;
        send(unit);
    }

    private static String verb(String line, @Nullable CallRecord awaited) {
        Matcher command = COMMAND.matcher(line);
        String verb = command.matches() ? command.group(1).toUpperCase(Locale.ROOT) : "";
        // A credential that is sent before the server asks for it must not name a call.
        boolean loggingIn = awaited != null && awaited.operation().equals("AUTH");
        // BDAT is followed by raw bytes (RFC 3030).
        if (verb.isEmpty() || verb.equals("BDAT") || (loggingIn && !AFTER_LOG_IN.contains(verb))) {
            throw new IllegalArgumentException("Not a command");
        }
        return verb;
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
        CallRecord call = connection.awaited();
        if (!greeted) {
            // It answers no command, though a hasty client may have sent one.
            greeted = !goesOn;
            replyGoesOn(unit, Fragment.Part.INTERIM);
        } else if (code == ASKS_FOR_CREDENTIALS || code == ASKS_FOR_MESSAGE) {
            askedFor = code;
            replyGoesOn(unit, Fragment.Part.INTERIM);
        } else if (call == null || goesOn) {
            replyGoesOn(unit, Fragment.Part.BODY);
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
            case "DATA" -> call.history().append(Mails.accepted(call, String.join(",", recipients)));
            default -> {}
        }
    }

    /** A server may not refuse {@code RSET} (RFC 5321, section 4.1.1.5), so the next mail starts with no recipients. */
    @Override
    public Optional<Object> substitute(CallRecord call) {
        return call.operation().equals("RSET")
                ? Optional.of(Unpooled.copiedBuffer("RSET\r\n", UTF_8))
                : Optional.empty();
    }

    /** 421 is the one reply after which a server closes (RFC 5321, section 3.8). */
    @Override
    public boolean closesAfter(CallRecord call, Action action) {
        return ((Action.FailsWith) action).code().startsWith("421");
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        String error = ((Action.FailsWith) action).code();
        int code = Integer.parseInt(error.substring(0, 3));
        String line = error.contains(" ") ? error : error + " Aftermath failed this " + call.operation();
        return made(new CallRecord.ReplyHead(code, Headers.NONE), Unpooled.copiedBuffer(line + "\r\n", UTF_8));
    }
}
