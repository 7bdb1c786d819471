package dev.aftermath.fault;

import dev.aftermath.ActiveResponse;
import java.util.function.UnaryOperator;

/** The window of a fault that makes up a reply, which can be refined while it is open. */
final class ResponseWindow extends FaultWindow implements ActiveResponse {

    private final NetworkFault fault;

    ResponseWindow(NetworkFault fault, Strikes strikes, Runnable cleanup) {
        super(fault, strikes, cleanup);
        this.fault = fault;
    }

    @Override
    public ActiveResponse body(String body) {
        return refine(reply -> reply.withBody(body));
    }

    @Override
    public ActiveResponse bodyOfLength(long bytes) {
        return refine(reply -> reply.withFiller(bytes));
    }

    @Override
    public ActiveResponse contentType(String contentType) {
        return header("Content-Type", contentType);
    }

    @Override
    public ActiveResponse header(String name, String value) {
        return refine(reply -> reply.withHeader(name, value));
    }

    @Override
    public ActiveResponse withoutCleanup() {
        super.withoutCleanup();
        return this;
    }

    private synchronized ActiveResponse refine(UnaryOperator<SyntheticReply> change) {
        for (ArmedFault armed : fault.armed()) {
            Action.RespondsWith responds = (Action.RespondsWith) armed.fault().action();
            armed.refine(new Action.RespondsWith(change.apply(responds.reply()), responds.commits()));
        }
        return this;
    }
}
