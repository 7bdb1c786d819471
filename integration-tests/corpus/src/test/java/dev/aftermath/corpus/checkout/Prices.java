package dev.aftermath.corpus.checkout;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.faulttolerance.Fallback;

@ApplicationScoped
public class Prices {
    @Inject
    Providers providers;

    public int cents(Provider provider) {
        return providers.client(provider).product("book").cents();
    }

    @Fallback(fallbackMethod = "zero")
    public int centsOrZero(Provider provider) {
        return cents(provider);
    }

    int zero(Provider provider) {
        return 0;
    }
}
