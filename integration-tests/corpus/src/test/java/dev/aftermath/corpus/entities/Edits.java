package dev.aftermath.corpus.entities;

import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.Providers;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

@Path("/edits")
public class Edits {
    private final Map<Provider, Integer> prices = new ConcurrentHashMap<>();

    @Inject
    Providers providers;

    @POST
    @Path("category/{name}")
    @Transactional
    public void renameCategory(String name) {
        Category category = Category.findById(1);
        category.name = name;
    }

    @POST
    @Path("new-category/{name}")
    @Transactional
    public void createCategory(String name) {
        int id = name.hashCode();
        if (Category.findById(id) == null) {
            Category category = new Category();
            category.id = id;
            category.name = name;
            category.persist();
        }
    }

    @POST
    @Path("article/{title}")
    @Transactional
    public void retitleArticle(String title) {
        Article article = Article.findById(1);
        article.title = title;
        article.edited = Instant.now();
    }

    @POST
    @Path("plan-overwriting/{id}")
    @Transactional
    public void upgradeAlways() {
        Member.<Member>findById(1).upgrade();
    }

    @POST
    @Path("plan/{id}")
    @Transactional
    public void upgradeOnce() {
        Member member = Member.findById(1);
        if (!member.plan.equals("pro")) {
            member.upgrade();
        }
    }

    /** Only the first request looks the price up. */
    @POST
    @Path("cached-price/{provider}/{id}")
    public void chargeCachedPrice(Provider provider, String id) {
        int cents = prices.computeIfAbsent(
                provider, cold -> providers.client(cold).product("book").cents());
        providers.chargeOnce(provider, id, cents);
    }
}
