package dev.aftermath.history;

import dev.aftermath.Call;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call as it unfolds. Its engine fills it in from one thread, and any thread may read it. */
public final class CallRecord implements Call {

    /** The status and headers of a reply. */
    public record ReplyHead(int status, Headers headers) {
        public static final ReplyHead NONE = new ReplyHead(0, Headers.NONE);

        /** A 2xx, or the 303 that points to what a write made (RFC 9110, section 15.4.4). */
        public boolean accepts() {
            return status / 100 == 2 || status == 303;
        }
    }

    private final History history;
    private final long id;
    private final String target;
    private final RequestHead head;
    private final long tick;
    private final Instant startedAt;
    private final Body requestBody;
    private volatile boolean bodyWhole = true;
    private volatile boolean bodyRead = true;
    private volatile boolean reachedUpstream;
    private volatile boolean replyStreamed;
    private volatile boolean replyCut;
    private volatile ReplyHead upstreamReply = ReplyHead.NONE;
    private volatile ReplyHead clientReply = ReplyHead.NONE;
    private volatile @Nullable Instant refusedAt;
    private volatile @Nullable Instant endedAt;
    private volatile @Nullable Body replyBody;
    private volatile @Nullable Gate gate;
    private int weight;

    CallRecord(History history, long id, String target, RequestHead head, long tick, Instant startedAt) {
        this.history = history;
        this.id = id;
        this.target = target;
        this.head = head;
        this.requestBody = new Body(head.headers());
        this.tick = tick;
        this.startedAt = startedAt;
    }

    public History history() {
        return history;
    }

    /** Unique in its history, counting from 1. */
    public long id() {
        return id;
    }

    public long tick() {
        return tick;
    }

    public RequestHead head() {
        return head;
    }

    public Body requestBody() {
        return requestBody;
    }

    /** The start of the upstream's reply to a write. It is kept only while a plan is in force. */
    public Body replyBody() {
        Body kept = replyBody;
        return kept == null ? new Body(Headers.NONE) : kept;
    }

    public void keepReply(ByteBuffer bytes) {
        Body kept = replyBody();
        kept.append(bytes);
        replyBody = kept;
    }

    /** Whether the upstream's reply was a stream of more than one message. It is known only while a plan is in force. */
    public boolean replyStreamed() {
        return replyStreamed;
    }

    public void markReplyStreamed() {
        replyStreamed = true;
    }

    /** Whether a fault broke the connection in the middle of its reply, whatever status the client had got by then. */
    public boolean replyCut() {
        return replyCut;
    }

    public void markReplyCut() {
        replyCut = true;
    }

    /** False until the request's last byte has come, which a fault may prevent. */
    public boolean bodyWhole() {
        return bodyWhole;
    }

    /** False where the request has a body of which the history knows nothing. */
    public boolean bodyRead() {
        return bodyRead;
    }

    public void markBodyUnread() {
        bodyRead = false;
    }

    public void bodyWhole(boolean whole) {
        bodyWhole = whole;
    }

    /** What the upstream answered, whether or not the client got it. */
    public ReplyHead upstreamReply() {
        return upstreamReply;
    }

    /** What the client was sent, whether or not the upstream said it. */
    public ReplyHead clientReply() {
        return clientReply;
    }

    /** When the upstream refused it, or else when it began. The client can't have had a refusal any sooner. */
    public Instant refusedAt() {
        Instant refused = refusedAt;
        return refused == null ? startedAt : refused;
    }

    /** Null unless a plan has a say in when it goes on. */
    public @Nullable Gate gate() {
        return gate;
    }

    public void gate(Gate planned) {
        gate = planned;
    }

    public boolean finished() {
        return endedAt != null;
    }

    public void markReachedUpstream() {
        reachedUpstream = true;
    }

    /** A request that is delivered twice is answered twice. The first answer is the call's. */
    public void upstreamAnswered(ReplyHead reply) {
        if (upstreamReply.status() == 0) {
            upstreamReply = reply;
            refusedAt = reply.status() >= 400 ? history.time().now() : null;
        }
        if (head.write() && reply.accepts()) {
            history.append(new Event.Acknowledged(this, reply));
        }
    }

    /** Does nothing once the call has ended: a client that gave up got no reply. */
    public void clientAnswered(ReplyHead reply) {
        if (!finished()) {
            clientReply = reply;
        }
    }

    /** Ends the call for the client, and appends its {@code Finished}. A second call does nothing. */
    public void finish() {
        finish(history.time().now());
    }

    void finish(Instant end) {
        if (endedAt == null) {
            weight = 2 * head.size() + requestBody.weight();
            endedAt = end;
            history.append(new Event.Finished(this));
        }
    }

    int weight() {
        return weight;
    }

    @Override
    public String target() {
        return target;
    }

    @Override
    public String operation() {
        return head.operation();
    }

    @Override
    public String path() {
        return head.path();
    }

    @Override
    public Optional<String> header(String name) {
        return head.headers().get(name);
    }

    @Override
    public String body() {
        return requestBody.text();
    }

    @Override
    public boolean bodyCut() {
        return requestBody.cut();
    }

    @Override
    public String fingerprint() {
        return requestBody.fingerprint();
    }

    @Override
    public int status() {
        return clientReply.status();
    }

    @Override
    public boolean reachedUpstream() {
        return reachedUpstream;
    }

    @Override
    public Instant startedAt() {
        return startedAt;
    }

    @Override
    public Duration duration() {
        Instant end = endedAt;
        return end == null ? Duration.ZERO : Duration.between(startedAt, end);
    }

    /** Leaves out the query and the headers, which may hold credentials. */
    @Override
    public String toString() {
        return (head.method() + " " + head.shownPath().replaceFirst("\\?.*", "")).strip() + " -> "
                + (status() == 0 ? "no reply" : status());
    }
}
