package dev.aftermath.corpus.wallet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class WalletTest extends CorpusTest {
    @Inject
    Database database;

    @ParameterizedTest
    @ValueSource(strings = {"jdbc", "panache", "reactive"})
    void s1RetriedDebit(String client) {
        assertFinds(post("/debits/" + client), "wrong_state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc", "panache", "reactive"})
    void s1Twin(String client) {
        assertSafe(post("/debits/" + client + "-guarded"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert", "select", "call", "trigger"})
    void s2RetriedIndirectDebit(String form) {
        assertFinds(post("/indirect-debits/" + form), "wrong_state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert", "select", "call", "trigger"})
    void s2Twin(String form) {
        assertSafe(post("/indirect-debits/" + form + "-guarded"));
    }

    @Test
    void c1SetUpAndCheckUseTheDataSource() {
        assertDebitsOnce(
                () -> database.update("update wallet set balance = 100"),
                () -> database.query("select balance from wallet").get(0));
    }

    @Test
    void c1SetUpAndCheckUseEndpoints() {
        assertDebitsOnce(
                () -> RestAssured.put("/balance/100").then().statusCode(204),
                () -> RestAssured.get("/balance").asString());
    }

    private void assertDebitsOnce(Runnable setBalanceTo100, Supplier<String> balance) {
        explorer.beforeEach(setBalanceTo100)
                .check(
                        "debited once",
                        trial -> assertThat(balance.get())
                                .isIn(trial.claim() == Claim.SUCCEEDED ? List.of("90") : List.of("90", "100")))
                .explore(post("/debits/jdbc-guarded"))
                .assertSafe();
    }
}
