package dev.aftermath.corpus.entities;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class EntitiesTest extends CorpusTest {
    @Test
    void c4CacheableEntityIsUpdated() {
        assertSafe(post("/edits/category"));
    }

    @ParameterizedTest
    @EnumSource
    void c4FirstRunWarmsACache(Provider provider) {
        assertSafe(post("/edits/cached-price", provider));
    }

    @Test
    void c7EntityHasAVersionAndAnUpdateTime() {
        assertSafe(post("/edits/article"));
    }
}
