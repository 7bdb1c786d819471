package dev.aftermath.corpus.repeats;

import dev.aftermath.Explorer;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi.Subscription;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class RepeatsTest extends CorpusTest {
    @Inject
    Database database;

    @Inject
    Providers providers;

    @Test
    void s12EachRetryOfACreateFails() {
        assertFinds(post("/teams/blind"), "unresolved_outcome");
    }

    @Test
    void s12Twin() {
        assertSafe(post("/teams/finding"));
    }

    @Test
    void s13RequestIdIsForgotten() {
        assertFinds(post("/exports/forgetting"), "duplicate_effect");
    }

    @Test
    void s13Twin() {
        assertSafe(post("/exports/remembering"));
    }

    @Test
    void c3RepeatedCreateGets409() {
        assertSafe(post("/teams/refusing"));
    }

    @Test
    void c3RepeatedDeleteGets404() {
        explorer.beforeEach(() -> database.update("insert into teams (name) values ('red') on conflict do nothing"))
                .explore(trial -> send("DELETE", "/teams/red"))
                .assertSafe();
    }

    @ParameterizedTest
    @EnumSource
    void c3RepeatedDeleteAtTheProviderGets404(Provider provider) {
        withSubscription(provider)
                .explore(trial -> send("DELETE", "/subscriptions/" + provider + "/sub-1"))
                .assertSafe();
    }

    @ParameterizedTest
    @EnumSource
    void c6PatchSetsAField(Provider provider) {
        withSubscription(provider)
                .explore(trial -> send("PATCH", "/subscriptions/" + provider + "/sub-1/gold"))
                .assertSafe();
    }

    private Explorer withSubscription(Provider provider) {
        return explorer.beforeEach(() -> providers.client(provider).subscribe("sub-1", new Subscription("basic")));
    }
}
