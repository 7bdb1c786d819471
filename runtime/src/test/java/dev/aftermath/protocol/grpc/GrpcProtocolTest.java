package dev.aftermath.protocol.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http2.DefaultHttp2Headers;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrpcProtocolTest {
    private final GrpcProtocol grpc = new GrpcProtocol(List.of());

    @Test
    void aGatewaysRefusalIsTheOutcomeButTheHeadOfAReplyIsNone() {
        assertThat(grpc.outcome(new DefaultHttp2Headers().status("503")).status())
                .isEqualTo(503);
        assertThat(grpc.outcome(new DefaultHttp2Headers().status("200"))).isNull();
    }
}
