package dev.aftermath.corpus.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.redis.datasource.value.ValueCommands;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class RedisTest extends CorpusTest {
    @Inject
    RedisDataSource redis;

    @Test
    void s3RetriedIncrement() {
        assertFinds(post("/points/incrby"), "wrong_state");
    }

    @Test
    void s3RetriedIncrementOfAnyAmount() {
        assertFinds(post("/points/incrby-own"), "wrong_state");
    }

    @Test
    void c3DeleteIsJudgedOnlyWhereThereIsSomethingToDelete() {
        Explorer.Operation forget = trial -> send("DELETE", "/points/" + trial.id());

        assertThat(explorer.explore(forget).gaps())
                .singleElement()
                .asString()
                .contains("changed nothing", "given(...)");
        explorer.given(trial -> redis.value(Long.class).set("points:" + trial.id(), 10L))
                .explore(forget)
                .assertSafe();
    }

    @Test
    void c1SeedThatThrowsIsNamed() {
        Exploration exploration =
                explorer.given(trial -> redis.execute("NO-SUCH-COMMAND")).explore(post("/points/set"));

        assertThat(exploration.gaps()).singleElement().asString().contains("given(...) threw");
    }

    @Test
    void s3RetriedPush() {
        assertFinds(post("/points/lpush"), "duplicate_effect", "wrong_state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"set", "incrby-script", "lpush-script"})
    void s3Twin(String form) {
        assertSafe(post("/points/" + form));
    }

    @Test
    void c1SetUpAndCheckUseTheRedisClient() {
        ValueCommands<String, Long> values = redis.value(Long.class);
        explorer.beforeEach(() -> values.set("points", 0L))
                .check(
                        "credited once",
                        trial -> assertThat(values.get("points"))
                                .isIn(trial.claim() == Claim.SUCCEEDED ? List.of(10L) : List.of(0L, 10L)))
                .explore(post("/points/incrby-script"))
                .assertSafe();
    }
}
