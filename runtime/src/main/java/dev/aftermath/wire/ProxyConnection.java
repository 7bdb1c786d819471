package dev.aftermath.wire;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.ArmedFault;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Event;
import dev.aftermath.history.Headers;
import dev.aftermath.history.RequestHead;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A client's connection, the upstream's, and the calls that are under way between them. */
public final class ProxyConnection implements Connection {

    /** Stands for all the bytes of a connection that isn't cut into calls. */
    public static final RequestHead CONNECTION =
            new RequestHead("CONNECTION", "", "CONNECTION", false, Headers.NONE, 0, true, Commit.NONE);

    public static final String ENCRYPTED =
            "its session is encrypted, so Aftermath sees bytes and not calls. Switch TLS off for tests";
    public static final String UNREADABLE =
            "a connection carried a message that Aftermath can't read, so it sees only bytes from there on. Assert on what the server holds instead";

    final WriteQueue up;
    final WriteQueue down;
    final RequestQueue requests = new RequestQueue();

    private final Proxy proxy;
    private final Channel client;
    private final ChannelEnd clientEnd = new ClientEnd();
    private final UpstreamSide upstream;
    private final CompletableFuture<Void> upstreamGone = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    // Those that the client awaits and those that the upstream owes. Both answer in order.
    private final Deque<Exchange> unanswered = new ArrayDeque<>();
    private final Deque<Exchange> owed = new ArrayDeque<>();
    private @Nullable Exchange requesting;
    private @Nullable Exchange lastToPass;
    private @Nullable Framer framer;
    private @Nullable ArmedFault silencedBy;
    private Event.@Nullable Unread unread;
    private boolean foreign;
    private boolean hadCall;
    private boolean silenceStruck;
    private boolean handedOver;
    private boolean framed = true;
    private boolean clientSpokeLast;
    private boolean closeWhenAnswered;
    private int directionsEnded;

    private ProxyConnection(Proxy proxy, Channel client, Dialer dialer) {
        this.proxy = proxy;
        this.client = client;
        upstream = new UpstreamSide(this, dialer);
        up = new WriteQueue(client.eventLoop(), upstream::dial);
        down = new WriteQueue(client.eventLoop(), () -> {});
        up.source(client);
        down.sink(client);
    }

    /** Starts to relay a client's channel. Call it on that channel's event loop. */
    public static ProxyConnection open(
            Proxy proxy, Channel client, Dialer dialer, Function<ProxyConnection, Framer> framers) {
        ProxyConnection connection = new ProxyConnection(proxy, client, dialer);
        connection.framer = framers.apply(connection);
        client.pipeline().addLast(connection.clientEnd);
        if (connection.framer.hasSession()) {
            connection.upstream.dial();
        }
        return connection;
    }

    public Proxy proxy() {
        return proxy;
    }

    /** Where its calls go now. */
    public @Nullable Route route() {
        return proxy.route(client);
    }

    public Channel client() {
        return client;
    }

    int clientPort() {
        return client.remoteAddress() instanceof InetSocketAddress address ? address.getPort() : -1;
    }

    /** The injector's generation when the client's socket was opened. An HTTP/2 stream is a child of its socket. */
    long connectedAt() {
        return (client.hasAttr(Proxy.CONNECTED_AT) ? client : client.parent())
                .attr(Proxy.CONNECTED_AT)
                .get();
    }

    Framer framer() {
        return requireNonNull(framer);
    }

    CompletableFuture<Void> closed() {
        return closed;
    }

    CompletableFuture<Void> upstreamGone() {
        return upstreamGone;
    }

    /** For the framer: a request begins. The fragments that follow are its own. */
    public CallRecord begin(RequestHead head) {
        hadCall = true;
        if (!upstream.leadsTo(route())) {
            redial();
        }
        Exchange exchange =
                new Exchange(this, proxy.injector().recorder().history().begin(proxy.name(), head), !framed);
        requesting = exchange;
        unanswered.add(exchange);
        // It came in one read with the call at which the client was cut off.
        if (down.isClosed()) {
            exchange.call().finish();
        }
        return exchange.call();
    }

    /** For the framer: a fragment of the request that began last. Between requests, it passes untouched. */
    public void request(Fragment fragment) {
        noteUnread();
        clientSpokeLast = true;
        Exchange exchange = requesting;
        requesting = fragment.last() ? null : exchange;
        requests.run(() -> pass(exchange, fragment));
    }

    private void pass(@Nullable Exchange exchange, Fragment fragment) {
        if (lastToPass != null && exchange != lastToPass) {
            fragment.release();
        } else if (exchange == null || closed.isDone()) {
            up.write(fragment.message());
        } else {
            exchange.request(fragment);
        }
    }

    /** For the framer: the call that the upstream's next reply is for. */
    public @Nullable CallRecord awaited() {
        Exchange exchange = owed.peek();
        return exchange == null ? null : exchange.call();
    }

    /** For the framer: a fragment of the awaited reply. Where none is awaited, it passes untouched. */
    public void reply(Fragment fragment) {
        clientSpokeLast = false;
        Exchange exchange = fragment.last() ? owed.poll() : owed.peek();
        if (exchange == null) {
            down.write(fragment.message());
        } else {
            exchange.reply(fragment);
        }
    }

    /** For the framer: the rest of the connection is opaque fragments, which take the faults that act on bytes. */
    public void stopFraming() {
        if (framed) {
            requests.stopPausing();
            framed = false;
            if (requesting == null) {
                begin(CONNECTION);
            }
            if (requesting != null) {
                owe(requesting);
            }
        }
    }

    /** For the framer: as {@link #stopFraming}, where the rest may hold calls. Whatever needs those is then refused. */
    public void loseTrack(String why) {
        unread = new Event.Unread(proxy.name(), why);
        foreign = !hadCall && why.equals(UNREADABLE);
        noteUnread();
        stopFraming();
    }

    /**
     * A pooled connection outlives a test, so each history in which it is used must hear of it. A stranger that never spoke
     * the protocol hides no call: it has the wrong port, as a client has that outlived an earlier application.
     */
    private void noteUnread() {
        if (unread != null && !(foreign && proxy.network().isStranger(clientPort()))) {
            proxy.injector().recorder().history().note(unread);
        }
    }

    /** For the framer: the rest of the connection is opaque fragments, which belong to the call that opened the tunnel. */
    public void tunnel(CallRecord handshake) {
        framed = false;
        Exchange rest = new Exchange(this, handshake, true);
        requesting = rest;
        unanswered.add(rest);
        owe(rest);
    }

    /** For the framer, before any call: leaves the client's socket to other handlers. */
    public void handOver() {
        up.close();
        down.close();
        client.pipeline().remove(clientEnd);
        handedOver = true;
        if (silencedBy != null && !silencedBy.ended()) {
            silence(silencedBy);
        }
    }

    /** For the framer, where the upstream has refused a session's first message: sends it again, on a new connection. */
    public void startOver(Object message) {
        upstream.drop(Sockets::close);
        up.write(message);
    }

    /** The reply that is being made up ends the connection. */
    void closeWhenAnswered() {
        closeWhenAnswered = true;
    }

    /** A connection that breaks at this call loses those behind it too, which TCP never lets overtake. */
    void breaksAt(Exchange exchange) {
        lastToPass = exchange;
    }

    void owe(Exchange exchange) {
        if (owed.peekLast() != exchange) {
            owed.add(exchange);
        }
    }

    /** Whether the client has begun another call behind this one, which is still unanswered. */
    boolean hasCallBehind(CallRecord call) {
        Exchange latest = unanswered.peekLast();
        return latest != null && !latest.call().equals(call);
    }

    boolean isNext(Exchange exchange) {
        return unanswered.peek() == exchange;
    }

    /** The whole reply is in the queue, so the next call may have its turn. */
    void answered(Exchange exchange) {
        unanswered.remove(exchange);
        down.thenOrWhenClosed(exchange.call()::finish);
        Exchange next = unanswered.peek();
        if (closeWhenAnswered) {
            closeInTurn();
        } else if (next != null) {
            next.checkTurn();
        }
    }

    /** Makes the next write use a new connection, where the protocol and the calls in flight allow it. */
    void redial() {
        if (owed.isEmpty() && !framer().hasSession()) {
            upstream.drop(Sockets::close);
        }
    }

    /** Gives the client a clean close, after all that came before. */
    void closeInTurn() {
        down.then(this::close);
    }

    /** Gives the client a reset, after all that came before. */
    void resetInTurn() {
        down.then(() -> {
            finishCalls();
            down.close();
            Sockets.afterFlush(client, this::reset);
        });
    }

    /** Resets the client and keeps the upstream side, for a request that is delivered late. */
    void abandonClient() {
        clientEnd.retire();
        down.then(() -> {
            finishCalls();
            down.close();
            Sockets.afterFlush(client, () -> Sockets.reset(client));
        });
    }

    void close() {
        shut(Sockets::close);
    }

    @Override
    public void reset() {
        shut(Sockets::reset);
    }

    private void shut(Consumer<Channel> ending) {
        owed.forEach(Exchange::readStore);
        finishCalls();
        up.close();
        down.close();
        clientEnd.retire();
        ending.accept(client);
        upstream.drop(ending);
        if (closed.complete(null)) {
            requests.stopPausing();
            // Later, since the framer may be further up this very stack.
            client.eventLoop().execute(framer()::discard);
        }
    }

    private void finishCalls() {
        unanswered.forEach(exchange -> exchange.call().finish());
    }

    void upstreamEnded(boolean clean) {
        int attempt = upstream.attempts();
        if (clean) {
            framer().upstreamEnded();
        }
        // The end of a reply may have led a fault to dial again.
        if (upstream.attempts() == attempt) {
            owed.forEach(Exchange::readStore);
            upstreamGone.complete(null);
        }
        if (down.isClosed()) {
            close();
        } else if (clean) {
            down.then(() -> {
                finishCalls();
                Sockets.endOutput(client, this::directionEnded);
            });
        } else {
            resetInTurn();
        }
    }

    private void clientEnded() {
        framer().clientEnded();
        requests.stopPausing();
        // A FIN may be a half-close or a client that gave up. A held request must not outlive the latter.
        boolean held = silencedBy != null && !silencedBy.ended();
        for (Exchange exchange : List.copyOf(unanswered)) {
            held |= exchange.clientEnded();
        }
        if (held && framed) {
            close();
        } else {
            up.then(() -> upstream.endOutput(this::directionEnded));
        }
    }

    private void directionEnded() {
        if (++directionsEnded == 2) {
            close();
        }
    }

    void wake() {
        up.wake();
        down.wake();
    }

    @Override
    public boolean busy() {
        return unanswered.stream()
                .map(exchange -> exchange.call().head())
                .anyMatch(head -> head.equals(CONNECTION) ? clientSpokeLast : !head.housekeeping());
    }

    @Override
    public void silence(ArmedFault fault) {
        if (handedOver) {
            Silencer.silence(client, fault);
            return;
        }
        silencedBy = fault;
        silenceStruck = false;
        up.waitForEndOf(fault);
        down.waitForEndOf(fault);
    }

    void noticeTraffic() {
        if (silencedBy != null && !silenceStruck && !silencedBy.ended()) {
            silenceStruck = true;
            silencedBy.strike(null);
        }
    }

    private final class ClientEnd extends ChannelEnd {

        @Override
        void read(Object message) {
            noticeTraffic();
            framer().fromClient(message);
            up.regulate();
        }

        @Override
        void wake() {
            ProxyConnection.this.wake();
        }

        @Override
        void end(boolean clean) {
            if (clean) {
                clientEnded();
            } else {
                reset();
            }
        }
    }
}
