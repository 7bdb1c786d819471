package dev.aftermath.protocol.grpc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.wire.Rig;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OpeningTest {
    private static final String HANDSHAKE = "\026\003\001hello";

    @RegisterExtension
    final Rig rig = new Rig(new GrpcProtocol(List.of()));

    @Test
    void tlsIsRelayedAsBytesAndTakesOnlyTheirFaults() throws IOException {
        Rig.Peer client = rig.client().send(HANDSHAKE);
        rig.upstream().expect(HANDSHAKE).send("welcome");
        client.expect("welcome");

        assertThatThrownBy(rig.target::losesReply).hasMessageContaining("its channel is encrypted");
        rig.target.diesMidRequest();
        client.send("more").expectReset();
    }
}
