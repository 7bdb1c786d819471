package dev.aftermath.corpus.repeats;

import jakarta.transaction.Transactional;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Creates and deletes teams, whose names are unique. */
@Path("/teams")
@Transactional
public class Teams {
    @POST
    @Path("blind/{name}")
    public Response create(String name) {
        Team team = new Team();
        team.name = name;
        team.persist();
        return Response.status(201).build();
    }

    @POST
    @Path("finding/{name}")
    public Response findOrCreate(String name) {
        return Team.count("name", name) > 0 ? Response.ok().build() : create(name);
    }

    @POST
    @Path("refusing/{name}")
    public Response createOrRefuse(String name) {
        return Team.count("name", name) > 0 ? Response.status(409).build() : create(name);
    }

    @DELETE
    @Path("{name}")
    public Response delete(String name) {
        return Response.status(Team.delete("name", name) > 0 ? 204 : 404).build();
    }
}
