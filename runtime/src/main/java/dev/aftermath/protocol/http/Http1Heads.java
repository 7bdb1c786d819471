package dev.aftermath.protocol.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.fault.SyntheticReply;
import dev.aftermath.history.CallRecord;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.Route;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.regex.Pattern;

/** The few HTTP/1.1 bytes that the proxy writes itself. */
final class Http1Heads {

    private static final String HOST = "host:";

    private static final Pattern CLOSE_OPTION = Pattern.compile("(?i)(^|,)\\s*close\\s*(,|$)");

    private Http1Heads() {}

    /**
     * Puts the upstream's name where the client wrote the proxy's, and withdraws an offer of HTTP/2. A sandbox also gets the
     * path without its base, and the call's id. Takes over {@code bytes}.
     */
    static ByteBuf readdress(ByteBuf bytes, HttpRequest request, CallRecord call, ProxyConnection connection) {
        Proxy proxy = connection.proxy();
        Route route = connection.route();
        if (route == null) {
            return bytes;
        }
        String head = bytes.toString(ISO_8859_1);
        String host = request.headers().get(HttpHeaderNames.HOST);
        if (host != null && proxy.isNamedBy(host)) {
            head = replace(head, head.indexOf(host, hostLine(head)), host, route.authority());
        }
        // A server goes by the authority of an absolute target, and not by Host (RFC 9112, section 3.2.2).
        String origin = HttpProtocol.origin(request.uri());
        if (!route.sandbox() && !origin.isEmpty() && proxy.isNamedBy(origin.substring(origin.indexOf("//") + 2))) {
            head = replace(head, head.indexOf(origin), origin, route.origin());
        }
        if (Http2Offer.isIn(request)) {
            head = Http2Offer.withdraw(head);
        }
        if (route.sandbox()) {
            int target = head.indexOf(request.uri(), head.indexOf(' '));
            head = replace(head, head.indexOf('\n', target), "\n", "\nX-Aftermath-Call: " + call.id() + "\r\n");
            head = replace(head, target, request.uri(), call.path());
        }
        ByteBuf readdressed = bytes.alloc().ioBuffer(head.length()).writeBytes(head.getBytes(ISO_8859_1));
        bytes.release();
        return readdressed;
    }

    private static int hostLine(String head) {
        int line = 0;
        do {
            line = head.indexOf('\n', line) + 1;
        } while (line > 0 && !head.regionMatches(true, line, HOST, 0, HOST.length()));
        return line;
    }

    private static String replace(String text, int index, String old, String replacement) {
        return index < 0 ? text : text.substring(0, index) + replacement + text.substring(index + old.length());
    }

    static boolean closes(SyntheticReply reply) {
        return reply.head()
                .headers()
                .get("Connection")
                .filter(CLOSE_OPTION.asPredicate())
                .isPresent();
    }

    static ByteBuf invitation() {
        return Unpooled.copiedBuffer("HTTP/1.1 100 Continue\r\n\r\n", ISO_8859_1);
    }

    /** RFC 9110, section 8.6: a 204 has no length, and a 304's would be that of the body it stands for. */
    static boolean statesLength(SyntheticReply reply) {
        return reply.status() != 204 && reply.status() != 304;
    }

    static Framer.Answer answer(SyntheticReply reply, boolean headOnly) {
        byte[] body = reply.body().getBytes(UTF_8);
        StringBuilder head = new StringBuilder("HTTP/1.1 ")
                .append(HttpResponseStatus.valueOf(reply.status()))
                .append("\r\n");
        reply.headers()
                .forEach(line -> head.append(line.getKey())
                        .append(": ")
                        .append(line.getValue())
                        .append("\r\n"));
        if (statesLength(reply)) {
            head.append("Content-Length: ").append(body.length + reply.filler()).append("\r\n");
        }
        ByteBuf bytes = Unpooled.wrappedBuffer(
                head.append("\r\n").toString().getBytes(ISO_8859_1), headOnly ? new byte[0] : body);
        return new Framer.Answer(reply.head(), List.of(bytes), headOnly ? 0 : reply.filler(), List.of());
    }
}
