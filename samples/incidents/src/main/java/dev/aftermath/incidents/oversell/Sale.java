package dev.aftermath.incidents.oversell;

import dev.aftermath.incidents.Tables;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.SQLException;

@Path("/sales")
@Transactional(rollbackOn = SQLException.class)
public class Sale {
    private final Tables tables;

    Sale(Tables tables) {
        this.tables = tables;
    }

    /** A transaction doesn't keep another from changing what it has only read. */
    @POST
    @Path("/buggy/{orderId}")
    public void buggy(String orderId) throws SQLException {
        sell(orderId, "SELECT items FROM stock");
    }

    /** The second order waits for the row, and then reads the new stock. */
    @POST
    @Path("/fixed/{orderId}")
    public void fixed(String orderId) throws SQLException {
        sell(orderId, "SELECT items FROM stock FOR UPDATE");
    }

    private void sell(String orderId, String readStock) throws SQLException {
        if (tables.run("SELECT count(*) FROM sales WHERE id = ?", orderId) == 0) {
            tables.run("INSERT INTO sales VALUES (?)", orderId);
            tables.run("UPDATE stock SET items = ?", tables.run(readStock) - 1);
        }
    }
}
