package dev.aftermath.corpus.checkout;

import dev.aftermath.Explorer;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.support.CorpusTest;
import dev.aftermath.corpus.support.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@QuarkusTest
class CheckoutTest extends CorpusTest {
    @Inject
    Database database;

    @ParameterizedTest
    @EnumSource
    void s8FallbackPriceIsCharged(Provider provider) {
        assertFinds(post("/priced-checkout/fallback", provider), "wrong_state");
    }

    @ParameterizedTest
    @EnumSource
    void s8Twin(Provider provider) {
        assertSafe(post("/priced-checkout/strict", provider));
    }

    @ParameterizedTest
    @EnumSource
    void s11AlertInPlaceOfARefund(Provider provider) {
        assertFinds(post("/stocked-checkout/alerting", provider), "false_failure");
    }

    @ParameterizedTest
    @EnumSource
    void s11UnrelatedDeleteInPlaceOfARefund(Provider provider) {
        assertFinds(withCart(), post("/stocked-checkout/deleting", provider), "false_failure");
    }

    @ParameterizedTest
    @EnumSource
    void s11UnrelatedDeleteLeavesADebitRow(Provider provider) {
        assertFinds(withCart(), post("/stocked-checkout/deleting-after-debit", provider), "false_failure");
    }

    @ParameterizedTest
    @EnumSource
    void s11Twin(Provider provider) {
        assertSafe(post("/stocked-checkout/refunding", provider));
    }

    private Explorer withCart() {
        return explorer.beforeEach(() -> database.update("insert into carts values ('ada') on conflict do nothing"));
    }
}
