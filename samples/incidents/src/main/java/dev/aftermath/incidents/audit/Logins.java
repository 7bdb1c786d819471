package dev.aftermath.incidents.audit;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

@Path("/logins")
public class Logins {
    private final DataSource shared;
    private final DataSource audit;

    Logins(DataSource shared, @io.quarkus.agroal.DataSource("audit") DataSource audit) {
        this.shared = shared;
        this.audit = audit;
    }

    @POST
    @Path("/buggy/{account}")
    public void buggy(String account) throws SQLException {
        write(shared, account);
    }

    /** The same database, through a pool of its own. */
    @POST
    @Path("/fixed/{account}")
    public void fixed(String account) throws SQLException {
        write(audit, account);
    }

    private static void write(DataSource pool, String account) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO logins (account) VALUES (?)")) {
            insert.setString(1, account);
            insert.executeUpdate();
        }
    }
}
