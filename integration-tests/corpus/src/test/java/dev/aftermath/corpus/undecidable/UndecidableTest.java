package dev.aftermath.corpus.undecidable;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.support.CorpusTest;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each case fails, its message gives the line that accepts it, and with that line it passes. */
@QuarkusTest
class UndecidableTest extends CorpusTest {
    @Test
    void searchByPost() {
        Explorer.Operation search = post("/storefront/search", Provider.STUB);
        assertFailsAndAdvises(search, "readOnly(\"POST /search\")");
        explorer.readOnly("POST /search").explore(search).assertSafe();
    }

    /** A sandbox shows that the search commits nothing, so there is nothing to accept. */
    @Test
    void searchByPostAtASandbox() {
        assertSafe(post("/storefront/search", Provider.SANDBOX));
    }

    /** A generated sandbox takes every POST for a write. */
    @Test
    void aRequestThatIsDeclaredToOnlyReadLeavesNoEffectInASandbox() {
        explorer.depth(1)
                .readOnly("POST /audit")
                .explore(post("/storefront/audit", Provider.SANDBOX))
                .assertSafe();
    }

    @Test
    void logWithARowPerAttempt() {
        assertNeedsAllowing(post("/storefront/attempt-log", Provider.SANDBOX), "attempt_log");
    }

    @ParameterizedTest
    @EnumSource
    void bestEffortCall(Provider provider) {
        assertNeedsAllowing(post("/storefront/audit", provider), "POST /audit");
    }

    @Test
    void bestEffortRow() {
        assertNeedsAllowing(post("/storefront/activity"), "activity");
    }

    @ParameterizedTest
    @EnumSource
    void deliberateFallback(Provider provider) {
        assertNeedsAllowing(post("/storefront/fallback", provider), "wishes.title");
    }

    private void assertNeedsAllowing(Explorer.Operation operation, String place) {
        assertFailsAndAdvises(operation, "allowing(\"" + place + "\")");
        explorer.allowing(place).explore(operation).assertSafe();
    }

    private void assertFailsAndAdvises(Explorer.Operation operation, String line) {
        Exploration exploration = explorer.depth(1).explore(operation);
        assertThatThrownBy(exploration::assertSafe)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(line);
    }
}
