package dev.aftermath.corpus.repeats;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Runs an export for each request id that it doesn't know. */
@Path("/exports")
public class Exports {
    @Inject
    Database database;

    @POST
    @Path("forgetting/{id}")
    public void exportAndForget(String id) {
        export(id);
        database.update("delete from export_requests where id = ?", id);
    }

    @POST
    @Path("remembering/{id}")
    public void export(String id) {
        database.transaction(session -> {
            boolean first = session.update("insert into export_requests values (?) on conflict do nothing", id) == 1;
            return first ? session.update("insert into exports (request) values (?)", id) : 0;
        });
    }
}
