package dev.aftermath.orders;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** What a product's page shows. None of it is worth failing the page for. */
@Path("/products/{sku}")
public class ProductResource {
    private final TitleCache titles;
    private final CatalogueClient catalogue;
    private final GiftNotes notes;

    ProductResource(TitleCache titles, @RestClient CatalogueClient catalogue, GiftNotes notes) {
        this.titles = titles;
        this.catalogue = catalogue;
        this.notes = notes;
    }

    @GET
    @Path("/title")
    public String title(String sku) {
        return titles.title(sku);
    }

    @GET
    @Path("/related")
    public List<String> related(String sku) {
        return catalogue.related(sku);
    }

    @GET
    @Path("/gift-note")
    public String giftNote(String sku) {
        return notes.write(sku);
    }
}
