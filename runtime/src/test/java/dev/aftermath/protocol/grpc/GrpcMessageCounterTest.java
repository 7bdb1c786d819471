package dev.aftermath.protocol.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrpcMessageCounterTest {

    @Test
    void messagesEndOnTheSameBytesHoweverTheyAreSplit() {
        byte[] body = {0, 0, 0, 0, 2, 7, 7, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 7, 0, 0, 0, 1, 0, 7};
        for (int size = 1; size <= body.length; size++) {
            GrpcMessageCounter counter = new GrpcMessageCounter();
            List<Integer> ends = new ArrayList<>();
            for (int start = 0; start < body.length; start += size) {
                ByteBuffer piece = ByteBuffer.wrap(body, start, Math.min(size, body.length - start));
                while (counter.readMessage(piece)) {
                    ends.add(piece.position());
                }
            }
            assertThat(ends).as("in pieces of %d", size).containsExactly(7, 12, 18);
        }
    }
}
