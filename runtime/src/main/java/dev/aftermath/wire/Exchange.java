package dev.aftermath.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.aftermath.effect.StoreObserver;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.fault.ReplyGate;
import dev.aftermath.history.CallRecord;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call on a link. It records what passes, and puts each fragment through the treatment that the call's fault asks for. */
final class Exchange {

    final ProxyConnection link;

    private final CallRecord call;
    private final Injector injector;
    private final boolean endless;
    private FaultHandler treatment = new FaultHandler(this);
    private @Nullable Decision decision;
    private @Nullable List<Fragment> undecided;
    private @Nullable StoreObserver observer;
    private long generation;
    private boolean decided;
    private boolean requested;
    private boolean forwarding;
    private boolean gated;

    /** An {@code endless} one stands for all the bytes of a connection. */
    Exchange(ProxyConnection link, CallRecord call, boolean endless) {
        this.link = link;
        this.call = call;
        this.endless = endless;
        injector = link.proxy().injector();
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
                && !link.framer().isDialogue()) {
            putAside(fragment);
            return;
        } else {
            decide(fragment);
        }
        treatment.request(fragment);
        checkTurn();
    }

    private void putAside(Fragment fragment) {
        if (undecided == null) {
            List<Fragment> pieces = new ArrayList<>();
            undecided = pieces;
            link.closed().thenRun(() -> pieces.forEach(Fragment::release));
            invite();
        }
        undecided.add(fragment);
    }

    private void decide(Fragment latest) {
        decided = true;
        adopt(injector.decide(call, () -> arrival(latest)), false);
        if (undecided != null) {
            List<Fragment> pieces = List.copyOf(undecided);
            undecided.clear();
            pieces.forEach(treatment::request);
        }
    }

    private Planner.Arrival arrival(Fragment latest) {
        Route route = link.route();
        return new Planner.Arrival(
                link.client().remoteAddress() instanceof InetSocketAddress client ? client.getPort() : -1,
                route == null || route.sandbox()
                        ? null
                        : InetSocketAddress.createUnresolved(route.host(), route.port()),
                () -> latest.message() instanceof ByteBuf bytes ? bytes.toString(ISO_8859_1) : "");
    }

    private void join() {
        long now = injector.generation();
        if (now != generation && (decision == null || (decision.fault().ended() && treatment.yields()))) {
            // A tunnel's call was counted at its handshake.
            adopt(injector.join(call, generation, endless && call.head().equals(ProxyConnection.CONNECTION)), true);
            generation = now;
        }
    }

    private void adopt(@Nullable Decision made, boolean underWay) {
        if (made != null) {
            decision = made;
            treatment = FaultHandler.of(this, made, underWay);
        }
    }

    void reply(Fragment fragment) {
        // The reply to a substitute says nothing of the call.
        if (fragment.head() != null && !(treatment instanceof AnswerInstead)) {
            call.upstreamAnswered(fragment.head());
        }
        if (fragment.payload() > 0 && call.head().write() && injector.isPlanned()) {
            call.keepReply(fragment.content());
        }
        if (fragment.last()) {
            readStore();
        }
        join();
        treatment.reply(fragment);
    }

    /** Holds the request until its store has been read, where it may commit and somebody asks for effects. */
    private void watchStore() {
        StoreObserver store = call.head().commit().scope().isEmpty()
                ? null
                : link.proxy().store().observer(link.route());
        if (store != null) {
            CompletableFuture<Void> watched = new CompletableFuture<>();
            link.up.then(() -> {
                observer = store;
                store.before(call).whenComplete((done, closed) -> watched.complete(null));
            });
            link.up.waitFor(watched);
        }
    }

    /** The store has answered, or never will. The client hears of either only when the changes are in the history. */
    void readStore() {
        if (observer != null) {
            link.down.waitFor(observer.after(call));
            observer = null;
        }
    }

    void checkTurn() {
        if (link.isNext(this)) {
            treatment.turn();
        }
    }

    /** Tells whether the request is being held. A faulted call ends here, as its client has most likely timed out. */
    boolean clientEnded() {
        if (decision != null && !endless) {
            call.finish();
        }
        return treatment.holdsRequest();
    }

    /** Asks the client for the rest of its request, where it waits to be asked. */
    void invite() {
        link.framer().invitation(call).ifPresent(link.down::write);
    }

    void toUpstream(Fragment fragment) {
        toUpstream(fragment, link.up::write);
    }

    void toUpstream(Fragment fragment, Consumer<Object> writer) {
        boolean first = !forwarding;
        forwarding = !fragment.last();
        if (first) {
            link.owe(this);
            watchStore();
        }
        writer.accept(fragment.message());
        if (first) {
            link.up.then(call::markReachedUpstream);
        }
    }

    void toClient(Fragment fragment) {
        toClient(fragment, link.down::write);
    }

    void toClient(Fragment fragment, Consumer<Object> writer) {
        CallRecord.ReplyHead head = fragment.head();
        if (fragment.part() != Fragment.Part.INTERIM) {
            passGate();
        }
        writer.accept(fragment.message());
        if (head != null) {
            link.down.then(() -> call.clientAnswered(head));
        }
        if (fragment.last()) {
            link.answered(this);
        }
    }

    /** Makes all that follows for the client wait at the injector's gate, if it has one. */
    void passGate() {
        ReplyGate gate = injector.gate();
        if (gate != null && !gated) {
            gated = true;
            link.down.waitFor(gate.before(call, decision));
        }
    }
}
