package dev.aftermath.protocol.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Digest;
import dev.aftermath.history.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a mail that a server has accepted into an effect. */
final class Mails {
    private static final Pattern SUBJECT = header("Subject");
    private static final Pattern MESSAGE_ID = header("Message-ID");
    // A client draws new boundaries each time that it encodes a mail (RFC 2046, section 5.1.1).
    private static final Pattern BOUNDARY = Pattern.compile("(?im)^--.*|boundary=.*");

    private Mails() {}

    private static Pattern header(String name) {
        return Pattern.compile("(?im)^" + name + ":(.*+(?:\\r?\\n[ \\t].*+)*+)");
    }

    /**
     * No sender can avoid a second copy after a lost reply (RFC 1047). A copy with the same Message-ID and content is the
     * same message (RFC 5322, section 3.6.4), and so the same record. With a new id it is a duplicate.
     */
    static RecordChange accepted(CallRecord data, String recipients) {
        String[] parts = data.body().split("(^|\\r\\n)\\r\\n", 2);
        String subject = valueOf(SUBJECT, parts[0]);
        String messageId = valueOf(MESSAGE_ID, parts[0]);
        String content = parts.length > 1 ? BOUNDARY.matcher(parts[1]).replaceAll("") : "";

        String identity = recipients + " " + Digest.of(UTF_8.encode(subject));
        String key = messageId.isEmpty()
                ? Long.toString(data.id())
                : Digest.of(UTF_8.encode(identity + messageId + content));
        ObjectNode mail = Json.object().put("to", recipients).put("subject", subject);
        return RecordChange.created(
                Origin.of(data.target(), "mail", Origin.Trait.MESSAGE),
                new RecordId(key, identity, identity, ""),
                data,
                mail);
    }

    private static String valueOf(Pattern header, String headers) {
        Matcher found = header.matcher(headers);
        return found.find() ? found.group(1).strip() : "";
    }
}
