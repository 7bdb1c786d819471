package dev.aftermath.corpus.entities;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class EntitiesTest extends CorpusTest {
    @Inject
    Database database;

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

    @Test
    void s1RepeatOverwritesTheHistory() {
        assertThat(onBasicPlan()
                        .depth(1)
                        .without("overlaps", "races")
                        .explore(post("/edits/plan-overwriting"))
                        .findings())
                .extracting(Finding::kind)
                .containsExactly("wrong_state");
    }

    @Test
    void s1TwinHasAJsonColumn() {
        onBasicPlan().explore(post("/edits/plan")).assertSafe();
    }

    private Explorer onBasicPlan() {
        return explorer.beforeEach(() -> database.update("update members set plan = 'basic', history = null"));
    }
}
