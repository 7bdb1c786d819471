package dev.aftermath.it.databases;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;

record JdbcShop(Connection connection) implements Shop {
    // Far above those that Hibernate draws.
    private static final AtomicLong IDS = new AtomicLong(1_000_000);

    @Override
    public void debit(int amount) throws SQLException {
        run("update Wallet set balance = balance - ? where id = 1", amount);
    }

    @Override
    public void addPayment(String request) throws SQLException {
        run("insert into Payment(request) values (?)", request);
    }

    @Override
    public boolean hasPayment(String request) throws SQLException {
        return run("select 1 from Payment where request = ?", request);
    }

    @Override
    public void addCustomer(String name) throws SQLException {
        run("insert into Customer(id, name) values (?, ?)", IDS.incrementAndGet(), name);
    }

    @Override
    public boolean hasCustomer(String name) throws SQLException {
        return run("select 1 from Customer where name = ?", name);
    }

    /** Tells whether it gave a row. */
    private boolean run(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.execute() && statement.getResultSet().next();
        }
    }
}
