package dev.aftermath.it;

import io.smallrye.graphql.api.Subscription;
import io.smallrye.mutiny.Multi;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.graphql.GraphQLApi;
import org.eclipse.microprofile.graphql.Mutation;
import org.eclipse.microprofile.graphql.Query;

@GraphQLApi
public class NotesApi {
    private final AtomicInteger notes = new AtomicInteger();

    @Query
    public int count() {
        return notes.get();
    }

    @Mutation
    public int add() {
        return notes.incrementAndGet();
    }

    @Subscription
    public Multi<Integer> ticks() {
        return Multi.createFrom().items(1, 2, 3);
    }
}
