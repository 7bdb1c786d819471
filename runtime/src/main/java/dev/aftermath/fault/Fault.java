package dev.aftermath.fault;

import dev.aftermath.Moment;

/** Which calls, when, and what is done to them. {@link #toString()} gives the text form that {@link #parse} reads. */
public record Fault(Selector selector, Moment moment, Action action) {

    public Fault {
        if (action instanceof Action.Truncation) {
            if (!followsHead(moment)) {
                throw new IllegalArgumentException(
                        "'" + action.word()
                                + "' needs a moment at which a reply can end, such as Moment.afterMessages(2), or at:after-messages:2 in the text form.");
            }
        } else if (!(action instanceof Action.Interruption) && !moment.equals(Moment.onNextWrite())) {
            throw new IllegalArgumentException(
                    "'" + action.word() + "' takes no moment. Only hangs, resets, closes and ends-stream do.");
        }
        if (action instanceof Action.Overload && !selector.equals(Selector.ALL)) {
            throw new IllegalArgumentException(
                    "'" + action.word() + "' acts inside the JVM, so it can't be narrowed to some calls.");
        }
        if (action instanceof Action.Outage && !selector.equals(Selector.ALL)) {
            throw new IllegalArgumentException(
                    "'" + action.word() + "' acts on connections, so it can't be narrowed to some calls.");
        }
    }

    public Fault(Selector selector, Action action) {
        this(selector, Moment.onNextWrite(), action);
    }

    /** Reads a text such as {@code responds-with:503 on:"POST /charges" first:2}. */
    public static Fault parse(String text) {
        return FaultText.parse(text);
    }

    public Fault on(Selector calls) {
        return new Fault(calls, moment, action);
    }

    public boolean needsHttp() {
        return action instanceof Action.RespondsWith
                || action instanceof Action.RateLimits
                || (followsHead(moment) && moment.kind() != Moment.Kind.AFTER_MESSAGES);
    }

    /** Whether it needs a protocol that can stream a reply, as HTTP and gRPC can. */
    public boolean needsStreams() {
        return action instanceof Action.Truncation || moment.kind() == Moment.Kind.AFTER_MESSAGES;
    }

    private static boolean followsHead(Moment moment) {
        return moment.kind() != Moment.Kind.NEXT_WRITE && moment.kind() != Moment.Kind.AFTER_BYTES;
    }

    /** Whether it needs the byte stream cut into calls. */
    public boolean needsCalls() {
        return needsHttp()
                || needsStreams()
                || selector.operation() != null
                || selector.writesOnly()
                || action instanceof Action.Delivery
                || action instanceof Action.FailsWith;
    }

    @Override
    public String toString() {
        return FaultText.format(this);
    }
}
