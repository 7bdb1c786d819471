package dev.aftermath.corpus.races;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** An owner may step down while the team has another. */
@Path("/owners")
public class Owners {

    @Inject
    Database database;

    public enum Guard {
        NONE,
        LOCK,
        SERIALIZABLE
    }

    @POST
    @Path("{guard}/{name}/{team}")
    public Response stepDown(Guard guard, String name, String team) {
        return database.transaction(session -> {
            if (guard == Guard.SERIALIZABLE) {
                session.update("set transaction isolation level serializable");
            } else if (guard == Guard.LOCK) {
                session.query("select name from owners where team = ? for update", team);
            }
            if (session.query("select name from owners where team = ? and name <> ? and active", team, name)
                    .isEmpty()) {
                return Response.status(422).build();
            }
            session.update("update owners set active = false where team = ? and name = ?", team, name);
            return Response.ok().build();
        });
    }
}
