package dev.aftermath.dev;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.runtime.ShutdownEvent;
import org.junit.jupiter.api.Test;

class PollsTest {

    @Test
    void theCardIsToldNotToAskAnApplicationThatShutsDown() throws InterruptedException {
        Polls polls = new Polls();

        polls.end(new ShutdownEvent());

        assertThat(polls.awaitNext()).isFalse();
    }
}
