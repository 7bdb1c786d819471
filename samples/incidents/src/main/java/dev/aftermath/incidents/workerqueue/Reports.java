package dev.aftermath.incidents.workerqueue;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

@Path("/reports")
public class Reports {
    /** A method that returns a plain value runs on a worker thread. */
    @GET
    public String report() {
        return "report";
    }
}
