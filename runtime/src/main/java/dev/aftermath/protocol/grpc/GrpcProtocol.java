package dev.aftermath.protocol.grpc;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.Fault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.http2.Frames;
import dev.aftermath.protocol.http2.StreamCalls;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.MessageCounter;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxyConnection;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.Http2Headers;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each stream is one call, named as its method is: {@code shop.Greeter/SayHello}. */
public final class GrpcProtocol implements Protocol, StreamCalls {
    /**
     * A method that the client declares.
     *
     * @param oneRequest whether the client sends just one message
     * @param oneReply whether the server does
     * @param safe whether it is declared to have no side effects
     */
    public record Rpc(String name, boolean oneRequest, boolean oneReply, boolean safe) {}

    private static final String STATUS = "grpc-status";

    private static final CallSemantics SEMANTICS = new CallSemantics() {
        @Override
        public List<String> faults(CallRecord call, Role role) {
            return CallSemantics.withStreamCut(
                    CallSemantics.faultsWith("UNAVAILABLE", role == Role.WRITE), call, "resets");
        }
    };

    private final Map<String, Rpc> methods = new HashMap<>();
    private volatile boolean encrypted;

    public GrpcProtocol(Collection<Rpc> declared) {
        declared.forEach(method -> methods.put(method.name(), method));
    }

    /** Says whether the client speaks TLS, so that a fault on calls is refused before it connects. */
    public void encrypted(boolean tls) {
        encrypted = tls;
    }

    @Override
    public String name() {
        return "grpc";
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Set<String> operations() {
        return Set.copyOf(methods.keySet());
    }

    @Override
    public Optional<String> unsupportedReason(Fault fault) {
        if (encrypted && fault.needsCalls()) {
            return Optional.of(
                    "its channel is encrypted, so Aftermath sees bytes and not calls. Use a fault on bytes, such as hangs() or unavailable(), or set plain-text=true for tests");
        }
        if (fault.needsHttp()) {
            return Optional.of(
                    "gRPC has its own statuses and messages. Use failsWith(\"UNAVAILABLE\"), Moment.afterMessages(n) or Moment.afterBytes(n)");
        }
        if (fault.action() instanceof Action.FailsWith fails
                && GrpcStatus.of(fails.code()).orElse(GrpcStatus.OK) == GrpcStatus.OK) {
            return Optional.of("'" + fails.code()
                    + "' is not a gRPC error. Use a name such as UNAVAILABLE, or a number from 1 to 16");
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> whyNoCalls() {
        return encrypted ? Optional.of(ProxyConnection.ENCRYPTED) : Optional.empty();
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new Opening(connection, this);
    }

    @Override
    public RequestHead describe(String method, String target, String basePath, Headers headers, int size) {
        String name = target.startsWith("/") ? target.substring(1) : target;
        Rpc declared = methods.get(name);
        return new RequestHead(name, "", name, declared == null || !declared.safe(), headers, size);
    }

    @Override
    public boolean isDialogue(RequestHead request) {
        Rpc declared = methods.get(request.operation());
        return declared == null || !declared.oneRequest();
    }

    @Override
    public boolean streamsReplies(RequestHead request) {
        Rpc declared = methods.get(request.operation());
        return declared != null && !declared.oneReply();
    }

    /** A method that isn't declared may stream. A head that already tells the outcome has no messages behind it. */
    @Override
    public Optional<MessageCounter> messageCounter(CallRecord call) {
        Rpc declared = methods.get(call.operation());
        return (declared != null && declared.oneReply()) || call.upstreamReply().status() != 0
                ? Optional.empty()
                : Optional.of(new GrpcMessageCounter());
    }

    @Override
    public Optional<Http2Headers> successTrailers() {
        return Optional.of(new DefaultHttp2Headers().set(STATUS, GrpcStatus.OK.code));
    }

    /** A reply's HTTP status is 200 whatever happens, so the outcome is the status in its last block. Only a gateway's refusal has none. */
    @Override
    public CallRecord.@Nullable ReplyHead outcome(Http2Headers block) {
        CharSequence status = block.get(STATUS);
        if (status != null) {
            return head(GrpcStatus.of(status.toString()).orElse(GrpcStatus.UNKNOWN), block);
        }
        int http = block.getInt(Http2Headers.PseudoHeaderName.STATUS.value(), GrpcStatus.OK.http);
        return http >= 400 ? new CallRecord.ReplyHead(http, Frames.headers(block)) : null;
    }

    private static CallRecord.ReplyHead head(GrpcStatus status, Http2Headers block) {
        return new CallRecord.ReplyHead(status.http, Frames.headers(block));
    }

    /** The specification's "Trailers-Only" reply. */
    @Override
    public Framer.Answer answer(CallRecord call, Action action) {
        GrpcStatus status = GrpcStatus.of(((Action.FailsWith) action).code()).orElseThrow();
        Http2Headers block = new DefaultHttp2Headers()
                .status("200")
                .set("content-type", "application/grpc")
                .set(STATUS, status.code)
                .set("grpc-message", "Injected by Aftermath");
        return Frames.answer(head(status, block), block);
    }
}
