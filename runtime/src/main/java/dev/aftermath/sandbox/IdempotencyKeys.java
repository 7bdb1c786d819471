package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Sandbox.Handler;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One sandbox's idempotency keys. */
public final class IdempotencyKeys {
    /** What must be equal in a retry. JSON and forms are compared as values, so spacing and the order of fields don't matter. */
    private record Content(String method, String uri, String type, String body) {
        // It is kept as text, which takes a fifth of the memory, and few keys are ever used again.
        static Content of(Request request) {
            return new Content(
                    request.method(),
                    request.uri(),
                    request.header("Content-Type").orElse(""),
                    request.body());
        }

        boolean isRepeatedBy(Request again) {
            return method.equals(again.method())
                    && uri.equals(again.uri())
                    && (body.equals(again.body()) || hasFields(again.fields()));
        }

        private boolean hasFields(JsonNode fields) {
            return !fields.isMissingNode()
                    && fields.equals(new Request(method, uri, Map.of("Content-Type", type), body, 0).fields());
        }
    }

    /** A key's first use, which has no reply while it is in flight. */
    private record Use(Content content, @Nullable Reply reply) {}

    private final Map<String, Use> uses = new ConcurrentHashMap<>();
    private final int mismatchStatus;
    private final Predicate<Reply> spendsKey;

    /**
     * Takes the things that APIs differ in.
     *
     * @param mismatchStatus the answer to a known key with another request
     * @param spendsKey which replies are kept. After any other, the key is free again.
     */
    public IdempotencyKeys(int mismatchStatus, Predicate<Reply> spendsKey) {
        this.mismatchStatus = mismatchStatus;
        this.spendsKey = spendsKey;
    }

    /** Hands a write to the handler unless its key is known. A write with no key always goes through. */
    public Reply once(Request write, Idempotency place, Handler handler) {
        String key = place.scopedKeyOf(
                        write.method(), write.path(), write.headers().entrySet(), write::fields)
                .orElse("");
        if (key.isBlank()) {
            return handler.handle(write);
        }
        Use use = new Use(Content.of(write), null);
        Use first = uses.putIfAbsent(key, use);
        if (first != null) {
            return repeat(first, write);
        }
        try {
            Reply reply = handler.handle(write);
            if (spendsKey.test(reply)) {
                uses.replace(key, use, new Use(use.content(), reply));
            }
            return reply;
        } finally {
            uses.remove(key, use);
        }
    }

    private Reply repeat(Use first, Request again) {
        if (!first.content().isRepeatedBy(again)) {
            return Reply.error(
                    mismatchStatus,
                    "This Idempotency-Key was used for another request. Send a retry unchanged, and give new work a new key.");
        }
        Reply reply = first.reply();
        return reply == null
                ? Reply.error(409, "The first request with this Idempotency-Key is still in flight. Retry later.")
                : reply.header(Idempotency.REPLAYED, "true");
    }

    /** A key that is in flight is left out, since its end would be missed. */
    public Snapshot snapshot() {
        Map<String, Use> saved = new HashMap<>(uses);
        saved.values().removeIf(use -> use.reply() == null);
        return () -> {
            uses.clear();
            uses.putAll(saved);
        };
    }

    public void clear() {
        uses.clear();
    }
}
