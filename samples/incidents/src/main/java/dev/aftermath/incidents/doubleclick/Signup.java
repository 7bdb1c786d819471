package dev.aftermath.incidents.doubleclick;

import dev.aftermath.incidents.Tables;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.SQLException;

@Path("/signups")
public class Signup {
    private final Tables tables;

    Signup(Tables tables) {
        this.tables = tables;
    }

    /** Two requests can both find nothing before either has written. */
    @POST
    @Path("/buggy/{email}")
    public void buggy(String email) throws SQLException {
        if (tables.run("SELECT count(*) FROM signups WHERE email = ?", email) == 0) {
            tables.run("INSERT INTO signups (email) VALUES (?)", email);
        }
    }

    /** This table has a unique index. The slower request fails, and its retry finds the row. */
    @POST
    @Path("/fixed/{email}")
    public void fixed(String email) throws SQLException {
        if (tables.run("SELECT count(*) FROM unique_signups WHERE email = ?", email) == 0) {
            tables.run("INSERT INTO unique_signups (email) VALUES (?)", email);
        }
    }
}
