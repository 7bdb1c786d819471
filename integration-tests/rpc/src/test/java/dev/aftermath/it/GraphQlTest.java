package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Effects;
import dev.aftermath.Faults;
import dev.aftermath.fault.FaultWindow;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.graphql.api.Subscription;
import io.smallrye.graphql.client.GraphQLClient;
import io.smallrye.graphql.client.dynamic.api.DynamicGraphQLClient;
import io.smallrye.graphql.client.typesafe.api.GraphQLClientApi;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.microprofile.graphql.Mutation;
import org.junit.jupiter.api.Test;

@QuarkusTest
class GraphQlTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @GraphQLClientApi(configKey = "notes")
    public interface Notes {
        int count();

        @Mutation
        Uni<Integer> add();

        @Subscription
        Multi<Integer> ticks();
    }

    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Notes notes;

    @Inject
    @GraphQLClient("archive")
    DynamicGraphQLClient archive;

    private int archived() throws ExecutionException, InterruptedException {
        return archive.executeSync("{ count }").getData().getInt("count");
    }

    @Test
    void aHangMeetsTheCallersTimeoutAndSparesTheOtherClient() throws Exception {
        int before = notes.count();
        ActiveFault hang = faults.target(Notes.class).hangs();
        CompletableFuture<Integer> added = notes.add().subscribeAsCompletionStage();
        hang.awaitStrike(PATIENCE);

        assertThatThrownBy(() -> added.get(200, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(archived()).isEqualTo(before);
        hang.close();
        assertThat(added).succeedsWithin(PATIENCE).isEqualTo(before + 1);
    }

    @Test
    void aDynamicClientRecoversFromAnOutage() throws Exception {
        archived();
        try (ActiveFault outage = faults.target("graphql-client:archive").unavailable()) {
            assertThatThrownBy(this::archived).hasRootCauseInstanceOf(ConnectException.class);
            assertThat(outage.strikes()).isEqualTo(1);
        }

        assertThat(archived()).isEqualTo(notes.count());
    }

    @Test
    void aMutationWhoseReplyIsLostIsAnEffectAndAQueryIsNone() {
        int before = notes.count();
        faults.target(Notes.class).forFirst(1).losesReply();

        assertThat(notes.add().subscribeAsCompletionStage())
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withMessageContaining("closed");
        assertThat(notes.count()).isEqualTo(before + 1);
        assertThat(effects.of(Notes.class))
                .singleElement()
                .satisfies(effect ->
                        assertThat(effect.after().path("query").asText()).startsWith("mutation"));
    }

    @Test
    void anOperationCannotBePickedByItsName() {
        String refusal =
                "Can't pick 'add' on graphql-client:notes: each query and mutation is the call 'POST /'. Pick among them with forFirst(n), after(n) or every(n).";
        assertThatThrownBy(() -> faults.target(Notes::add)).hasMessage(refusal);
        assertThatThrownBy(() -> faults.target(Notes.class).calls("add")).hasMessage(refusal);

        notes.count();
        assertThat(faults.target(Notes.class).calls("POST /").traffic().count()).isEqualTo(1);
    }

    @Test
    void subscriptionsPass() {
        assertThat(notes.ticks().collect().asList().await().atMost(PATIENCE)).containsExactly(1, 2, 3);
        assertThat(faults.target(Notes.class).traffic().calls())
                .extracting(Call::status)
                .contains(101);
    }

    @Test
    void theGuardNamesAFaultThatNeverStruck() {
        FaultWindow fault =
                (FaultWindow) faults.target("graphql-client:archive").http().respondsWith(503);
        notes.count();

        assertThat(fault.verdict().message())
                .contains("on graphql-client:archive never struck", "graphql-client:notes (1 call)");
        assertThatThrownBy(this::archived).hasStackTraceContaining("Service Unavailable");
    }
}
