package dev.aftermath.wire;

import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.ReplyGate;
import dev.aftermath.history.CallRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call on a link. It records what passes, and puts each piece through the treatment that the call's fault asks for. */
final class Exchange {

    final Link link;

    private final CallRecord call;
    private final Injector injector;
    private final boolean endless;
    private Treatment treatment = new Treatment(this);
    private @Nullable Decision decision;
    private @Nullable List<Piece> undecided;
    private long generation;
    private boolean decided;
    private boolean requested;
    private boolean forwarding;
    private boolean gated;

    /** An {@code endless} one stands for all the bytes of a connection. */
    Exchange(Link link, CallRecord call, boolean endless) {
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

    void request(Piece piece) {
        if (piece.payload() > 0) {
            call.requestBody().append(piece.content());
        }
        requested = piece.last();
        call.bodyWhole(requested);
        if (decided) {
            join();
        } else if (injector.readsBodies()
                && !requested
                && !call.bodyCut()
                && !link.framer().isDialogue()) {
            putAside(piece);
            return;
        } else {
            decide();
        }
        treatment.request(piece);
        checkTurn();
    }

    private void putAside(Piece piece) {
        if (undecided == null) {
            List<Piece> pieces = new ArrayList<>();
            undecided = pieces;
            link.closed().thenRun(() -> pieces.forEach(Piece::release));
            invite();
        }
        undecided.add(piece);
    }

    private void decide() {
        decided = true;
        adopt(injector.decide(call), false);
        if (undecided != null) {
            List<Piece> pieces = List.copyOf(undecided);
            undecided.clear();
            pieces.forEach(treatment::request);
        }
    }

    private void join() {
        long now = injector.generation();
        if (now != generation && (decision == null || (decision.fault().ended() && treatment.yields()))) {
            // A tunnel's call was counted at its handshake.
            adopt(injector.join(call, generation, endless && call.head().equals(Link.CONNECTION)), true);
            generation = now;
        }
    }

    private void adopt(@Nullable Decision made, boolean underWay) {
        if (made != null) {
            decision = made;
            treatment = Treatment.of(this, made, underWay);
        }
    }

    void reply(Piece piece) {
        // The reply to a substitute says nothing of the call.
        if (piece.head() != null && !(treatment instanceof AnswerInstead)) {
            call.upstreamAnswered(piece.head());
        }
        join();
        treatment.reply(piece);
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

    void toUpstream(Piece piece) {
        toUpstream(piece, link.up::write);
    }

    void toUpstream(Piece piece, Consumer<Object> writer) {
        boolean first = !forwarding;
        forwarding = !piece.last();
        if (first) {
            link.owe(this);
        }
        writer.accept(piece.message());
        if (first) {
            link.up.then(call::markReachedUpstream);
        }
    }

    void toClient(Piece piece) {
        toClient(piece, link.down::write);
    }

    void toClient(Piece piece, Consumer<Object> writer) {
        CallRecord.ReplyHead head = piece.head();
        if (piece.part() != Piece.Part.INTERIM) {
            passGate();
        }
        writer.accept(piece.message());
        if (head != null) {
            link.down.then(() -> call.clientAnswered(head));
        }
        if (piece.last()) {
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
