package dev.aftermath.incidents.fullpool;

import dev.aftermath.incidents.Orders;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ServiceUnavailableException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

@Path("/order-count")
public class OrderCount {
    private static final long RETRY_AFTER_SECONDS = 1;

    private final DataSource pool;
    private final Orders orders;

    OrderCount(DataSource pool, Orders orders) {
        this.pool = pool;
        this.orders = orders;
    }

    @GET
    @Path("/buggy")
    public long buggy() throws SQLException {
        return orders.count();
    }

    @GET
    @Path("/fixed")
    public long fixed() throws SQLException {
        try (Connection connection = borrow()) {
            return orders.count(connection);
        }
    }

    /** With no connection nothing has happened yet, so it is safe to come back. A query that fails is still a 500. */
    private Connection borrow() {
        try {
            return pool.getConnection();
        } catch (SQLException e) {
            throw new ServiceUnavailableException(RETRY_AFTER_SECONDS, e);
        }
    }
}
