package dev.aftermath.quarkus.packaged;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.RunId;
import dev.aftermath.redact.TrialIds;
import dev.aftermath.wire.WallTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CallOwnersTest {
    private static final String ID = TrialIds.of(1);
    private static final Actor RUN = Actor.caller(ID, RunId.ofCaller(1));

    private final CallOwners owners = new CallOwners();

    @BeforeEach
    void beginARun() {
        owners.follow(ID);
        owners.begin(RUN);
    }

    private Actor of(String statement, String bytes, int connection, Commit commit) {
        RequestHead head = new RequestHead(statement, "", statement, true, Headers.NONE, 0, false, commit);
        return owners.of(
                History.whole(new WallTime()).begin("db", head),
                statement,
                new Planner.Arrival(connection, null, () -> bytes));
    }

    private Actor of(String statement, String bytes) {
        return of(statement, bytes, 1, Commit.NONE);
    }

    @Test
    void aCallDuringARunIsThatRunsUnlessItIsAboutAnotherTrial() {
        assertThat(of("UPDATE counter", "")).isEqualTo(RUN);
        assertThat(of("POST /charges", TrialIds.of(2))).isNull();
    }

    @Test
    void afterTheClaimOnlyWhatNamesTheTrialIs() {
        owners.end();

        assertThat(of("POST /charges", ID)).isEqualTo(RUN);
        assertThat(of("UPDATE counter", "")).isNull();
    }

    @Test
    void aPollerStaysNobodysDuringLaterRuns() {
        owners.end();
        of("SELECT outbox", "");
        owners.begin(RUN);

        assertThat(of("SELECT outbox", "")).isNull();
        assertThat(of("SELECT outbox", ID)).isEqualTo(RUN);
    }

    @Test
    void eachCommitGoesWithItsTransaction() {
        of("INSERT orders", "", 1, Commit.PENDING);
        owners.end();
        of("UPDATE leases", "", 2, Commit.PENDING);
        assertThat(of("COMMIT", "", 1, Commit.NONE)).isEqualTo(RUN);

        owners.begin(RUN);
        assertThat(of("COMMIT", "", 2, Commit.NONE)).isNull();
    }

    @Test
    void theTestsOwnCallsAreNobodysAndNoPollers() {
        owners.end();
        owners.begin(null);
        assertThat(of("SELECT orders", ID)).isNull();
        assertThat(of("SELECT stock", "")).isNull();

        owners.begin(RUN);
        assertThat(of("SELECT stock", "")).isEqualTo(RUN);
    }
}
