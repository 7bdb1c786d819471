package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aftermath.effect.StoreObserver;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Gate;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call on a connection. It records what passes, and puts each fragment through the handler that the call's fault asks for. */
final class Exchange {

    final ProxyConnection connection;

    private final CallRecord call;
    private final Injector injector;
    private final boolean endless;
    private FaultHandler handler = new FaultHandler(this);
    private @Nullable Decision decision;
    private @Nullable List<Fragment> undecided;
    private @Nullable StoreObserver observer;
    private @Nullable MessageCounter messages;
    private int messagesRead;
    private long generation;
    private boolean decided;
    private boolean requested;
    private boolean forwarding;
    private boolean gated;

    /** An {@code endless} one stands for all the bytes of a connection. */
    Exchange(ProxyConnection connection, CallRecord call, boolean endless) {
        this.connection = connection;
        this.call = call;
        this.endless = endless;
        injector = connection.proxy().injector();
        generation = endless ? 0 : injector.generation();
        decided = endless;
    }

    CallRecord call() {
        return call;
    }

    boolean requested() {
        return requested;
    }

    void request(Fragment fragment) {
        if (fragment.payload() > 0) {
            call.requestBody().append(fragment.content());
        }
        requested = fragment.last();
        call.bodyWhole(requested);
        if (decided) {
            join();
        } else if (injector.readsBodies()
                && !requested
                && !call.bodyCut()
                && !connection.framer().isDialogue()) {
            putAside(fragment);
            return;
        } else {
            decide(fragment);
        }
        handler.request(fragment);
        checkTurn();
    }

    private void putAside(Fragment fragment) {
        if (undecided == null) {
            List<Fragment> fragments = new ArrayList<>();
            undecided = fragments;
            connection.closed().thenRun(() -> fragments.forEach(Fragment::release));
            invite();
        }
        undecided.add(fragment);
    }

    private void decide(Fragment latest) {
        decided = true;
        adopt(injector.decide(call, connection.connectedAt(), () -> arrival(latest)), false);
        if (undecided != null) {
            List<Fragment> fragments = List.copyOf(undecided);
            undecided.clear();
            fragments.forEach(handler::request);
        }
    }

    private Planner.Arrival arrival(Fragment latest) {
        Route route = connection.route();
        return new Planner.Arrival(
                connection.clientPort(),
                route == null || route.sandbox()
                        ? null
                        : InetSocketAddress.createUnresolved(route.host(), route.port()),
                () -> latest.message() instanceof ByteBuf bytes ? bytes.toString(ISO_8859_1) : "");
    }

    private void join() {
        long now = injector.generation();
        if (now != generation && (decision == null || (decision.fault().ended() && handler.yields()))) {
            // A tunnel's call was counted at its handshake.
            adopt(
                    injector.join(
                            call,
                            connection.connectedAt(),
                            generation,
                            endless && call.head().equals(ProxyConnection.CONNECTION)),
                    true);
            generation = now;
        }
    }

    private void adopt(@Nullable Decision made, boolean underWay) {
        if (made != null) {
            decision = made;
            handler = FaultHandler.of(this, made, underWay);
        }
    }

    void reply(Fragment fragment) {
        // The reply to a substitute says nothing of the call.
        if (fragment.head() != null && !(handler instanceof AnswerInstead)) {
            call.upstreamAnswered(fragment.head());
        }
        if (fragment.payload() > 0 && call.head().write() && injector.isPlanned()) {
            call.keepReply(fragment.content());
        }
        if (injector.isPlanned()) {
            noteStream(fragment);
        }
        if (fragment.last()) {
            readStore();
        }
        join();
        handler.reply(fragment);
    }

    /** Reads a streamed reply as far as its second message, so that the explorer knows that it has a middle to cut. */
    private void noteStream(Fragment fragment) {
        if (fragment.part() == Fragment.Part.HEAD) {
            messages = messageCounter().orElse(null);
            messagesRead = 0;
        } else if (messages != null) {
            ByteBuffer content = fragment.content();
            while (!call.replyStreamed() && messages.readMessage(content)) {
                if (++messagesRead == 2) {
                    call.markReplyStreamed();
                }
            }
        }
    }

    Optional<MessageCounter> messageCounter() {
        return connection.framer().messageCounter(call);
    }

    /** Holds the request until its store has been read, where it may commit and somebody asks for effects. */
    private void watchStore() {
        StoreObserver store = call.head().commit().scope().isEmpty()
                ? null
                : connection.proxy().store().observer(connection.route());
        if (store != null) {
            CompletableFuture<Void> watched = new CompletableFuture<>();
            connection.up.then(() -> {
                observer = store;
                store.before(call).whenComplete((done, closed) -> watched.complete(null));
            });
            connection.up.waitFor(watched);
        }
    }

    /** The store has answered, or never will. The client hears of either only when the changes are in the history. */
    void readStore() {
        if (observer != null) {
            connection.down.waitFor(observer.after(call));
            observer = null;
        }
    }

    void checkTurn() {
        if (connection.isNext(this)) {
            handler.turn();
        }
    }

    /** Tells whether the request is being held. A faulted call ends here, as its client has most likely timed out. */
    boolean clientEnded() {
        if (decision != null && !endless) {
            call.finish();
        }
        return handler.holdsRequest();
    }

    /** Asks the client for the rest of its request, where it waits to be asked. */
    void invite() {
        connection.framer().invitation(call).ifPresent(connection.down::write);
    }

    void toUpstream(Fragment fragment) {
        toUpstream(fragment, connection.up::write);
    }

    void toUpstream(Fragment fragment, Consumer<Object> writer) {
        boolean first = !forwarding;
        forwarding = !fragment.last();
        if (first) {
            connection.owe(this);
            waitAtGate(connection.up, Gate.Stage.REQUEST);
            watchStore();
        }
        writer.accept(fragment.message());
        if (first) {
            connection.up.then(call::markReachedUpstream);
        }
    }

    void toClient(Fragment fragment) {
        toClient(fragment, connection.down::write);
    }

    void toClient(Fragment fragment, Consumer<Object> writer) {
        CallRecord.ReplyHead head = fragment.head();
        if (fragment.part() != Fragment.Part.INTERIM) {
            passGate();
        }
        writer.accept(fragment.message());
        if (head != null) {
            connection.down.then(() -> call.clientAnswered(head));
        }
        if (fragment.last()) {
            connection.answered(this);
        }
    }

    /** Makes all that follows for the client wait at the call's gate and the injector's, where they have one. */
    void passGate() {
        if (!gated) {
            gated = true;
            waitAtGate(connection.down, Gate.Stage.REPLY);
            Optional.ofNullable(injector.gate())
                    .ifPresent(gate -> connection.down.waitFor(gate.before(call, decision)));
        }
    }

    private void waitAtGate(WriteQueue queue, Gate.Stage stage) {
        Gate gate = call.gate();
        if (gate != null) {
            CompletableFuture<Boolean> passed = gate.pass(stage);
            queue.waitFor(passed);
            queue.then(() -> {
                if (!passed.join()) {
                    connection.reset();
                }
            });
        }
    }
}
