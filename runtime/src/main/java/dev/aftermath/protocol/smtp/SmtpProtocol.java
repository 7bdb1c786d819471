package dev.aftermath.protocol.smtp;

import dev.aftermath.fault.Action;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;
import java.util.List;
import java.util.Optional;

public final class SmtpProtocol extends SessionProtocol {

    private static final CallSemantics SEMANTICS = new CallSemantics() {
        @Override
        public String result(CallRecord call) {
            return call.status() == 0 ? CallSemantics.super.result(call) : Integer.toString(call.status());
        }

        @Override
        public List<String> faults(CallRecord call, Role role) {
            return CallSemantics.faultsWith("451", role == Role.WRITE);
        }

        @Override
        public boolean showsEffects() {
            return true;
        }
    };

    public SmtpProtocol() {
        super("smtp");
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return code.matches("[45][0-5]\\d( [ -~]+)?")
                ? Optional.empty()
                : Optional.of("'" + code
                        + "' is not an SMTP error. Use a 4xx or 5xx code, such as 451 or \"550 5.1.1 No such user\"");
    }

    @Override
    protected Optional<String> unsupportedActionReason(Action action) {
        return action == Action.Delivery.DELIVERS_TWICE || action == Action.Delivery.DELIVERS_LATE
                ? Optional.of(
                        "a mail is a dialogue, which can't be replayed without its client. Use calls(\"DATA\").losesReply()")
                : Optional.empty();
    }

    @Override
    public CallSemantics semantics() {
        return SEMANTICS;
    }

    @Override
    public Framer framer(ProxyConnection connection) {
        return new SmtpFramer(connection, this);
    }
}
