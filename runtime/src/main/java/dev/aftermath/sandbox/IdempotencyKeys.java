package dev.aftermath.sandbox;

import dev.aftermath.Sandbox.Handler;
import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One sandbox's idempotency keys. */
public final class IdempotencyKeys {
    /** What must be equal in a retry. JSON is compared as a value, so spacing and the order of fields don't matter. */
    private record Content(String method, String uri, String body) {
        // It is kept as text, which takes a fifth of the memory, and few keys are ever used again.
        static Content of(Request request) {
            return new Content(request.method(), request.uri(), request.body());
        }

        boolean isRepeatedBy(Request again) {
            return method.equals(again.method())
                    && uri.equals(again.uri())
                    && (body.equals(again.body())
                            || (!again.json().isMissingNode()
                                    && again.json()
                                            .equals(again.as(method, uri, body).json())));
        }
    }

    /** A key's first use, which has no reply while it is in flight. */
    private record Use(Content content, @Nullable Reply reply) {}

    private final Map<String, Use> uses = new ConcurrentHashMap<>();
    private final Idempotency place;
    private final int mismatchStatus;
    private final Predicate<Reply> spendsKey;

    /**
     * Takes the things that APIs differ in.
     *
     * @param mismatchStatus the answer to a known key with another request
     * @param spendsKey which replies are kept. After any other, the key is free again.
     */
    public IdempotencyKeys(Idempotency place, int mismatchStatus, Predicate<Reply> spendsKey) {
        this.place = place;
        this.mismatchStatus = mismatchStatus;
        this.spendsKey = spendsKey;
    }

    /** Hands a write to the handler unless its key is known. A write with no key always goes through. */
    public Reply once(Request write, Handler handler) {
        String key = place.keyOf(write.headers().entrySet(), write::json).orElse("");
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

    public void clear() {
        uses.clear();
    }
}
