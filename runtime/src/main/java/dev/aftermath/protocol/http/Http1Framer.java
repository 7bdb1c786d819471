package dev.aftermath.protocol.http;

import dev.aftermath.fault.Action;
import dev.aftermath.fault.SyntheticReply;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.wire.Fragment;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.MessageCounter;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Reframer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cuts an HTTP/1 connection into calls. After an upgrade, or at anything malformed, it relays the rest as bytes. */
final class Http1Framer implements Framer {

    private static final int SWITCHING_PROTOCOLS = 101;

    private final ProxyConnection connection;
    private final HttpProtocol protocol;
    private final Requests requests = new Requests();
    private final Replies replies = new Replies();
    private boolean maySwitch;
    private boolean handedOver;
    private boolean expectsInvitation;
    // The call after which either peer will end the connection (RFC 9112, section 9.3).
    private @Nullable CallRecord lastCall;

    /** With {@code maySwitch}, a first request that asks for HTTP/2 takes the connection away from this framer. */
    Http1Framer(ProxyConnection connection, HttpProtocol protocol, boolean maySwitch) {
        this.maySwitch = maySwitch;
        this.connection = connection;
        this.protocol = protocol;
    }

    @Override
    public void fromClient(Object message) {
        requests.feed((ByteBuf) message);
    }

    @Override
    public void fromUpstream(Object message) {
        replies.feed((ByteBuf) message);
    }

    @Override
    public void clientEnded() {
        requests.flush();
    }

    @Override
    public void upstreamEnded() {
        replies.flush();
        if (replies.inBody() && replies.endsWithConnection) {
            replies.startOver();
            connection.reply(new Fragment(Unpooled.EMPTY_BUFFER, Fragment.Part.BODY, 0, null, true));
        }
    }

    @Override
    public void discard() {
        requests.discard();
        replies.discard();
    }

    @Override
    public boolean hasSession() {
        return false;
    }

    @Override
    public Optional<MessageCounter> messageCounter(CallRecord call) {
        return MessageCounter.forHttp(call.upstreamReply().headers());
    }

    @Override
    public Optional<Reframer> reframer() {
        return Optional.of(new Http1Reframer(replies.chunked, replies::inBody));
    }

    @Override
    public Optional<Object> invitation(CallRecord call) {
        return expectsInvitation ? Optional.of(Http1Heads.invitation()) : Optional.empty();
    }

    @Override
    public Answer answer(CallRecord call, Action action) {
        SyntheticReply reply = ((Action.RespondsWith) action).reply();
        if (call.equals(lastCall) && !Http1Heads.closes(reply)) {
            reply = reply.withHeader("Connection", "close");
        }
        return Http1Heads.answer(reply, call.head().method().equals("HEAD"));
    }

    @Override
    public boolean closesAfter(CallRecord call, Action action) {
        return call.equals(lastCall) || Http1Heads.closes(((Action.RespondsWith) action).reply());
    }

    private void stopCutting() {
        requests.stopCutting();
        replies.stopCutting();
    }

    private void loseTrack() {
        stopCutting();
        connection.loseTrack(ProxyConnection.UNREADABLE);
    }

    private final class Requests extends MessageCutter {

        private final RequestDecoder decoder = new RequestDecoder();

        @Override
        void decode(ByteBuf input, List<Object> output) throws Exception {
            decoder.step(input, output);
        }

        @Override
        void onHead(HttpMessage head, ByteBuf bytes, boolean last) {
            HttpRequest request = (HttpRequest) head;
            handedOver = maySwitch && Http2Offer.takeOver(connection, request, protocol);
            maySwitch = false;
            if (handedOver) {
                stopCutting();
                onBody(Fragment.opaque(bytes));
                return;
            }
            Proxy proxy = connection.proxy();
            CallRecord call = connection.begin(protocol.describe(
                    request.method().name(),
                    request.uri(),
                    proxy.basePath(),
                    new Headers(request.headers()),
                    bytes.readableBytes()));
            expectsInvitation = !last && HttpUtil.is100ContinueExpected(request);
            if (!HttpUtil.isKeepAlive(request)) {
                lastCall = call;
            }
            connection.request(new Fragment(
                    Http1Heads.readdress(bytes, request, call, connection), Fragment.Part.HEAD, 0, null, last));
        }

        @Override
        void onBody(Fragment fragment) {
            if (handedOver) {
                connection.client().pipeline().fireChannelRead(fragment.message());
            } else {
                connection.request(fragment);
            }
        }

        @Override
        void onMalformed() {
            loseTrack();
        }
    }

    private final class Replies extends MessageCutter {

        private ReplyDecoder decoder = new ReplyDecoder();
        private boolean chunked;
        private boolean endsWithConnection;

        @Override
        void decode(ByteBuf input, List<Object> output) throws Exception {
            if (!inBody() && endsWithConnection) {
                // The last reply ended with its connection, and this is a new one.
                decoder = new ReplyDecoder();
                endsWithConnection = false;
            }
            decoder.step(input, output);
        }

        @Override
        void onHead(HttpMessage head, ByteBuf bytes, boolean last) {
            int status = ((HttpResponse) head).status().code();
            boolean tunnel = status == SWITCHING_PROTOCOLS || (status / 100 == 2 && awaits("CONNECT"));
            if (status < 200 && !tunnel) {
                connection.reply(new Fragment(bytes, Fragment.Part.INTERIM, 0, null, false));
                return;
            }
            chunked = HttpUtil.isTransferEncodingChunked(head);
            endsWithConnection = !last && !HttpUtil.isContentLengthSet(head) && !chunked;
            CallRecord call = connection.awaited();
            if (tunnel || endsWithConnection || !HttpUtil.isKeepAlive(head)) {
                lastCall = call;
            }
            connection.reply(new Fragment(
                    bytes,
                    Fragment.Part.HEAD,
                    0,
                    new CallRecord.ReplyHead(status, new Headers(head.headers())),
                    last || tunnel));
            if (tunnel && call != null) {
                Http1Framer.this.stopCutting();
                connection.tunnel(call);
            } else if (tunnel) {
                loseTrack();
            }
        }

        @Override
        void onBody(Fragment fragment) {
            connection.reply(fragment);
        }

        @Override
        void onMalformed() {
            loseTrack();
        }
    }

    private boolean awaits(String method) {
        CallRecord call = connection.awaited();
        return call != null && call.head().method().equals(method);
    }

    // Netty's decoders never touch their context while they decode, so they need no pipeline.
    private static final class RequestDecoder extends HttpRequestDecoder {

        RequestDecoder() {
            super(MessageCutter.config());
        }

        void step(ByteBuf input, List<Object> output) throws Exception {
            decode(null, input, output);
        }
    }

    private final class ReplyDecoder extends HttpResponseDecoder {

        ReplyDecoder() {
            super(MessageCutter.config());
        }

        void step(ByteBuf input, List<Object> output) throws Exception {
            decode(null, input, output);
        }

        @Override
        protected boolean isContentAlwaysEmpty(HttpMessage reply) {
            return awaits("HEAD") || super.isContentAlwaysEmpty(reply);
        }
    }
}
