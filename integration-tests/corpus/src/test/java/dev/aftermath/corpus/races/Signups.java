package dev.aftermath.corpus.races;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.IndexOptions;
import dev.aftermath.corpus.provider.Provider;
import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.Providers;
import dev.aftermath.corpus.support.Database;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.Tuple;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.bson.Document;

/** Signs a customer up once, if nobody else does so at the same time. */
@Path("/signups")
public class Signups {

    private final ReentrantLock lock = new ReentrantLock();

    @Inject
    Database database;

    @Inject
    Pool reactive;

    @Inject
    RedisDataSource redis;

    @Inject
    MongoClient mongo;

    @Inject
    Providers providers;

    void createIndex(@Observes StartupEvent start) {
        documents("unique_signups").createIndex(new Document("email", 1), new IndexOptions().unique(true));
    }

    @POST
    @Path("checked/{email}")
    public Response checked(String email) {
        return database.autoCommit(session -> signUp(session, "signups", email));
    }

    /** The loser gets a 500, and asks again. */
    @POST
    @Path("unique/{email}")
    public Response withUniqueIndex(String email) {
        return database.autoCommit(session -> signUp(session, "unique_signups", email));
    }

    @POST
    @Path("advisory/{email}")
    public Response withAdvisoryLock(String email) {
        return database.transaction(session -> {
            session.query("select pg_advisory_xact_lock(hashtext(?))", email);
            return signUp(session, "signups", email);
        });
    }

    @POST
    @Path("synchronized/{email}")
    public synchronized Response withMonitor(String email) {
        return checked(email);
    }

    @POST
    @Path("locked/{email}")
    public Response withLock(String email) {
        lock.lock();
        try {
            return checked(email);
        } finally {
            lock.unlock();
        }
    }

    @POST
    @Path("redis-locked/{email}")
    public Response withRedisLock(String email) throws InterruptedException {
        while (redis.execute("SET", "lock:" + email, "1", "NX", "EX", "30") == null) {
            Thread.sleep(100);
        }
        try {
            return checked(email);
        } finally {
            redis.key().del("lock:" + email);
        }
    }

    /** The wait comes before the check, so the second caller must get past it while the first is held. */
    @POST
    @Path("unhurried/{email}")
    public Response afterAWait(String email) throws InterruptedException {
        Thread.sleep(2000);
        return checked(email);
    }

    private static Response signUp(Database.Session session, String table, String email) throws SQLException {
        if (!session.query("select id from " + table + " where email = ?", email)
                .isEmpty()) {
            return Response.status(409).build();
        }
        session.update("insert into " + table + " (email) values (?)", email);
        return Response.status(201).build();
    }

    @POST
    @Path("reactive/{email}")
    public Uni<Void> withMutiny(String email) {
        Tuple values = Tuple.of(email);
        return reactive.preparedQuery("select id from signups where email = $1")
                .execute(values)
                .chain(found -> found.size() > 0
                        ? Uni.createFrom().voidItem()
                        : reactive.preparedQuery("insert into signups (email) values ($1)")
                                .execute(values)
                                .replaceWithVoid());
    }

    /** Each gets the next number, and nothing holds the last one meanwhile. */
    @POST
    @Path("numbered/{email}")
    public void numbered(String email) {
        int last = Integer.parseInt(database.query("select coalesce(max(number), 0) from numbered_signups")
                .get(0));
        database.update("insert into numbered_signups values (?, ?) on conflict do nothing", email, last + 1);
    }

    @POST
    @Path("charged/{id}")
    public void chargedUnlessListed(String id) {
        ProviderApi api = providers.client(Provider.SANDBOX);
        if (api.charges(id).isEmpty()) {
            api.charge(null, new ProviderApi.Charge(id, "goods", 100));
        }
    }

    @POST
    @Path("charged-with-key/{id}")
    public void chargedWithKey(String id) {
        if (providers.client(Provider.SANDBOX).charges(id).isEmpty()) {
            providers.chargeOnce(Provider.SANDBOX, id, 100);
        }
    }

    /** The first to ask gets the name. */
    @POST
    @Path("redis/{id}")
    public Response claimName(String id) {
        if (!redis.key().exists("name")) {
            redis.value(String.class).set("name", id);
            return Response.ok().build();
        }
        return nameFor(id);
    }

    @POST
    @Path("redis-nx/{id}")
    public Response claimNameIfAbsent(String id) {
        redis.value(String.class).setnx("name", id);
        return nameFor(id);
    }

    private Response nameFor(String id) {
        return Response.status(id.equals(redis.value(String.class).get("name")) ? 200 : 409)
                .build();
    }

    @POST
    @Path("mongo/{collection}/{email}")
    public void inMongo(String collection, String email) {
        if (documents(collection).countDocuments(new Document("email", email)) == 0) {
            documents(collection).insertOne(new Document("email", email));
        }
    }

    private MongoCollection<Document> documents(String name) {
        return mongo.getDatabase("shop").getCollection(name);
    }
}
