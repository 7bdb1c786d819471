package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class BehaviourFindingsTest extends Exploring {
    private Explorer.Operation retrying(int tries, Duration afterRateLimit) {
        return trial -> {
            for (int i = 0; i < tries; i++) {
                int status = status(() -> cards.createOnce(trial.id()));
                if (status == 200) {
                    return Claim.SUCCEEDED;
                }
                Thread.sleep(status == 429 ? afterRateLimit.toMillis() : 0);
            }
            return Claim.UNKNOWN;
        };
    }

    @Test
    void aRetryBeforeRetryAfter() {
        assertThat(found(explorer.depth(1).explore(retrying(3, Duration.ZERO))))
                .containsExactly(
                        "unsafe_retry at rest-client:cards under 'responds-with:429 on rest-client:cards POST /records #1'");
        explorer.depth(1).explore(retrying(10, Duration.ofSeconds(1))).assertSafe();
    }

    @Test
    void aRetryBeforeTheDateInRetryAfter() {
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusMinutes(10));
        Exploration exploration = explorer.depth(1)
                .menu("responds-with:429 header:\"Retry-After: " + date + "\"")
                .explore(retrying(2, Duration.ZERO));

        assertThat(exploration.toString()).containsPattern("though Retry-After asked for \\d{3} s");
    }

    @ParameterizedTest
    @ValueSource(ints = {11, Integer.MAX_VALUE})
    void tooManyTries(int tries) {
        assertThat(explorer.depth(1)
                        .menu("responds-with:503 always")
                        .explore(retrying(tries, Duration.ZERO))
                        .toString())
                .contains(
                        "unsafe_retry at rest-client:cards",
                        "POST /records was tried more than 10 times.",
                        "\n  ...\n");
    }

    @Test
    void pollingForARecordIsNoRetry() {
        explorer.depth(1)
                .allowing("PATCH /records/{id}")
                .menu("resets")
                .explore(trial -> {
                    IntStream.range(0, 12).forEach(poll -> status(() -> rooms.patch(trial.id(), "{}")));
                    return Claim.SUCCEEDED;
                })
                .assertSafe();
    }

    private Explorer.Operation leaks(Semaphore permit) {
        return trial -> !permit.tryAcquire()
                ? Claim.UNKNOWN
                : honestly(() -> {
                    cards.find(trial.id());
                    permit.release();
                });
    }

    @Test
    void aLeakedPermit() {
        Semaphore permit = new Semaphore(0);

        assertThat(found(explorer.beforeEach(() -> permit.release(1 - permit.availablePermits()))
                        .explore(leaks(permit))))
                .containsExactly(
                        "no_recovery at rest-client:cards under 'resets on rest-client:cards GET /records #1'");
    }

    @Test
    void anApplicationThatStaysBrokenStopsTheSearch() {
        Exploration exploration = explorer.explore(leaks(new Semaphore(1)));

        assertThat(exploration.findings()).extracting(Finding::kind).containsExactly("no_recovery");
        assertThat(exploration.complete()).isFalse();
        assertThat(exploration.toString())
                .contains(
                        "It claimed UNKNOWN instead of SUCCEEDED.",
                        "After 'resets on rest-client:cards GET /records #1' the operation kept failing with no fault, so no further plan was tried.");
    }

    @Test
    void anOperationThatUsesUpItsSeedHasNotFailedToRecover() {
        explorer.beforeEach(() -> effects.seed(Records.Rooms.class, "/records/r", Records.record("r")))
                .callerRetries(0)
                .explore(trial -> honestly(() -> rooms.cancel("r")))
                .assertSafe();
    }

    @Test
    void keepingOffForRetryAfterIsNotAFailureToRecover() {
        AtomicReference<Instant> notBefore = new AtomicReference<>(Instant.MIN);
        explorer.menu("responds-with:429")
                .explore(trial -> {
                    Instant now = Instant.now();
                    int status = now.isBefore(notBefore.get()) ? 503 : status(() -> cards.find(trial.id()));
                    if (status == 429) {
                        notBefore.set(Instant.now().plusSeconds(1));
                    }
                    return Claim.ofStatus(status);
                })
                .assertSafe();
    }

    @Test
    void aCheckSeesTheClaimAndTheEffects() {
        Exploration exploration = explorer.depth(1)
                .callerRetries(0)
                .check(
                        "no charge unless told",
                        trial -> assertThat(trial.effects()).hasSize(trial.claim() == Claim.SUCCEEDED ? 1 : 0))
                .explore(trial -> honestly(() -> cards.createOnce(trial.id())));

        assertThat(found(exploration))
                .containsExactly(
                        "check_failed at rest-client:cards under 'loses-reply on rest-client:cards POST /records #1'");
        assertThatThrownBy(exploration::assertSafe)
                .hasMessageContaining("The check 'no charge unless told' threw java.lang.AssertionError")
                .hasCauseInstanceOf(AssertionError.class);
    }

    @Test
    void anOperationThatNeverReturns() {
        // A cold client's first call could itself outlast the deadline.
        cards.find("warm-up");
        Exploration exploration = explorer.only("resets on rest-client:cards GET /records #1")
                .deadline(Duration.ofSeconds(2))
                .explore(trial -> {
                    Claim claim = honestly(() -> cards.find(trial.id()));
                    new CountDownLatch(claim == Claim.SUCCEEDED ? 0 : 1).await();
                    return claim;
                });

        assertThat(found(exploration))
                .containsExactly(
                        "check_failed at rest-client:cards under 'resets on rest-client:cards GET /records #1'");
        assertThat(exploration.toString()).contains("The operation didn't return within the deadline of 2000 ms.");
    }
}
