package dev.aftermath.corpus.provider;

import dev.aftermath.Sandbox;
import dev.aftermath.corpus.provider.ProviderApi.Product;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.logging.Handler;

/** Answers the sandbox's reads of the catalog. */
@Singleton
public class SandboxCatalog implements Sandbox {
    @Override
    public String name() {
        return "sandbox";
    }

    @Override
    public Reply handle(Request request, Handler declared) {
        if (request.path().startsWith("/products/")) {
            return Reply.of(200, Product.BOOK);
        }
        return request.path().equals("/search") ? Reply.of(200, List.of(Product.BOOK)) : declared.handle(request);
    }
}
