package dev.aftermath.corpus.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoWriteException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.bson.Document;
import org.eclipse.microprofile.faulttolerance.Retry;

/** Reviews and a count of likes in MongoDB. Each write is tried again after an error. */
@Path("/reviews")
public class Reviews {
    @Inject
    MongoClient mongo;

    void createProduct(@Observes StartupEvent start) {
        collection("products").insertOne(new Document("_id", "book").append("likes", 0));
    }

    @POST
    @Path("insert/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void insert(String id) {
        collection("reviews").insertOne(new Document("order", id).append("stars", 5));
    }

    @POST
    @Path("insert-by-request/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void insertOnce(String id) {
        try {
            collection("reviews").insertOne(new Document("_id", "review-" + id).append("stars", 5));
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
        }
    }

    @POST
    @Path("inc/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void like() {
        collection("products").updateOne(Filters.eq("book"), Updates.inc("likes", 1));
    }

    @POST
    @Path("inc-guarded/{id}")
    @Retry(maxRetries = 2, jitter = 0)
    public void likeOnce(String id) {
        collection("products")
                .updateOne(
                        Filters.and(Filters.eq("book"), Filters.ne("requests", id)),
                        Updates.combine(Updates.inc("likes", 1), Updates.push("requests", id)));
    }

    private MongoCollection<Document> collection(String name) {
        return mongo.getDatabase("shop").getCollection(name);
    }
}
