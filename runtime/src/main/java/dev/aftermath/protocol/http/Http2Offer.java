package dev.aftermath.protocol.http;

import dev.aftermath.protocol.http2.Session;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.SocketDialer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.util.ReferenceCountUtil;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes over a connection whose first request asks for HTTP/2. An upgrade is accepted only if the upstream speaks
 * HTTP/2, so the client gets the version that it would get without us. Its bytes wait here until that is known.
 */
final class Http2Offer extends ChannelInboundHandlerAdapter {
    private static final long PATIENCE_SECONDS = 10;
    private static final Pattern OFFER_LINES =
            Pattern.compile("(?im)^(upgrade|http2-settings|connection(?=:.*upgrade)):.*\\r?\\n");

    private final List<Object> unread = new ArrayList<>();
    private final Proxy proxy;
    private final Channel client;
    private final HttpProtocol protocol;
    private final Session session;
    private boolean decided;

    private Http2Offer(ProxyConnection connection, HttpProtocol protocol) {
        proxy = connection.proxy();
        client = connection.client();
        this.protocol = protocol;
        session = new Session(proxy, client, new HttpStreams(protocol));
    }

    /** Tells whether it took the connection's socket, whose pipeline must then be given all that was read from it. */
    static boolean takeOver(ProxyConnection connection, HttpRequest request, HttpProtocol protocol) {
        if (request.protocolVersion().majorVersion() == 2
                && request.method().name().equals("PRI")) {
            connection.handOver();
            new Http2Offer(connection, protocol).session.serve();
            return true;
        }
        Route route = connection.route();
        // A client that waits for 100 Continue can't take a 101 first.
        if (!isIn(request) || route == null || protocol.lacksHttp2(route) || HttpUtil.is100ContinueExpected(request)) {
            return false;
        }
        connection.handOver();
        new Http2Offer(connection, protocol).ask(route);
        return true;
    }

    static boolean isIn(HttpRequest request) {
        return request.headers().contains(Http2CodecUtil.HTTP_UPGRADE_SETTINGS_HEADER)
                && request.headers().contains(HttpHeaderNames.UPGRADE, Http2CodecUtil.HTTP_UPGRADE_PROTOCOL_NAME, true);
    }

    /** A request's head without the offer. An upstream that took it up would leave us with bytes that we can't frame. */
    static String withdraw(String head) {
        return OFFER_LINES.matcher(head).replaceAll("");
    }

    private void ask(Route route) {
        client.pipeline().addLast(this);
        client.config().setAutoRead(false);
        var timer = client.eventLoop()
                .schedule(
                        () -> decide(route, new ProtocolException("it sent no settings")),
                        PATIENCE_SECONDS,
                        TimeUnit.SECONDS);
        // Never at once, as the request's bytes are yet to come here.
        session.connect(route)
                .whenCompleteAsync(
                        (upstream, failure) -> {
                            timer.cancel(false);
                            decide(route, failure);
                        },
                        client.eventLoop());
    }

    private void decide(Route route, @Nullable Throwable failure) {
        if (decided || !client.isActive()) {
            return;
        }
        decided = true;
        List<Object> messages = List.copyOf(unread);
        unread.clear();
        client.pipeline().remove(this);
        if (failure == null) {
            session.upgrade(MessageCutter.config());
        } else {
            if (failure instanceof ProtocolException) {
                protocol.noteLackOfHttp2(route);
            }
            session.retireUpstream();
            proxy.track(
                    client,
                    ProxyConnection.open(
                            proxy,
                            client,
                            new SocketDialer(proxy.network(), List.of()),
                            connection -> new Http1Framer(connection, protocol, false)));
        }
        client.config().setAutoRead(true);
        messages.forEach(client.pipeline()::fireChannelRead);
        client.pipeline().fireChannelReadComplete();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        unread.add(message);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        unread.forEach(ReferenceCountUtil::release);
    }
}
