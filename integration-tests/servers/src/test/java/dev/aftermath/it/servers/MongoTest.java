package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoSocketReadException;
import com.mongodb.client.MongoClient;
import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Drill;
import io.quarkus.mongodb.MongoClientName;
import io.quarkus.mongodb.reactive.ReactiveMongoClient;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class MongoTest {
    @Inject
    Faults faults;

    @Inject
    MongoClient mongo;

    @Inject
    @MongoClientName("impatient")
    Instance<MongoClient> impatient;

    @Inject
    ReactiveMongoClient reactive;

    @Test
    void drill() {
        new Drill(
                        faults.target(impatient),
                        () -> impatient
                                .get()
                                .getDatabase("shop")
                                .getCollection("carts")
                                .countDocuments())
                .run("MongoSocketReadTimeoutException");
    }

    @Test
    void anOutageStrikesAnOperationAndNotTheDriversMonitor() {
        mongo.getDatabase("shop").getCollection("carts").countDocuments();
        CompletableFuture<Long> count;

        try (ActiveFault outage = faults.target(MongoClient.class).unavailable()) {
            Drill.eventually(
                    () -> assertThat(mongo.getClusterDescription().toString()).contains("MongoSocketOpenException"));
            assertThat(outage.strikes()).isZero();
            count = reactive.getDatabase("shop")
                    .getCollection("carts")
                    .countDocuments()
                    .subscribeAsCompletionStage();
            outage.awaitStrike(Drill.PATIENCE);
        }
        assertThat(count.exceptionally(lost -> 0L)).succeedsWithin(Drill.PATIENCE);
    }

    @Test
    void anInsertIsAppliedThoughItsReplyIsLost() {
        faults.target(MongoClient.class).calls("insert orders").losesReply();
        assertThatThrownBy(
                        () -> mongo.getDatabase("shop").getCollection("orders").insertOne(new Document()))
                .isInstanceOf(MongoSocketReadException.class);
        assertThat(impatient.get().getDatabase("shop").getCollection("orders").countDocuments())
                .isEqualTo(1);
    }

    @Test
    void theReactiveClientSharesTheTarget() {
        faults.target(ReactiveMongoClient.class).calls("insert").diesMidRequest();
        assertThatThrownBy(() -> reactive.getDatabase("shop")
                        .getCollection("notes")
                        .insertOne(new Document())
                        .await()
                        .atMost(Drill.PATIENCE))
                .hasStackTraceContaining("MongoSocket");
        assertThat(mongo.getDatabase("shop").getCollection("notes").countDocuments())
                .isZero();
    }
}
