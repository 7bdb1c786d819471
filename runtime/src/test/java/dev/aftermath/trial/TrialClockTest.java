package dev.aftermath.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.StoppedClock;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TrialClockTest {
    @Test
    void aDistantRetryAfterIsNotWaitedOut() {
        StoppedClock clock = new StoppedClock();

        new TrialClock.Wall(clock, Duration.ofSeconds(5))
                .settle(() -> clock.set(clock.now().plusSeconds(1)).tick() < 100, () -> Instant.MAX);

        assertThat(clock.tick()).isEqualTo(5);
    }
}
