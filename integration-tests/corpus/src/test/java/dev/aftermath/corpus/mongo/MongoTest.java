package dev.aftermath.corpus.mongo;

import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class MongoTest extends CorpusTest {
    @Test
    void s4RetriedInsertWithAFreshId() {
        assertFinds(post("/reviews/insert"), "duplicate_effect");
    }

    @Test
    void s4RetriedIncrement() {
        assertFinds(post("/reviews/inc"), "wrong_state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert-by-request", "inc-guarded"})
    void s4Twin(String form) {
        assertSafe(post("/reviews/" + form));
    }
}
