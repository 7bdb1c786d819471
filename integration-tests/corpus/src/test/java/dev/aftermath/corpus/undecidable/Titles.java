package dev.aftermath.corpus.undecidable;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.faulttolerance.Fallback;

@ApplicationScoped
public class Titles {
    @Inject
    Providers providers;

    @Fallback(fallbackMethod = "placeholder")
    public String title(Provider provider) {
        return providers.client(provider).product("book").title();
    }

    String placeholder(Provider provider) {
        return "Your item";
    }
}
