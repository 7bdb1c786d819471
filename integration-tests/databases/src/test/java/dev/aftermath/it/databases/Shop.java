package dev.aftermath.it.databases;

import static org.assertj.core.api.Assertions.catchThrowable;

import io.quarkus.arc.Arc;
import io.quarkus.hibernate.orm.PersistenceUnit;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.hibernate.Session;

/** The steps of a shop's operations, in one transaction. */
interface Shop {
    interface Work {
        void in(Shop shop) throws SQLException;
    }

    /** How the application talks to its database. */
    enum Api {
        JDBC {
            @Override
            void transact(String database, Work work) throws SQLException {
                try (Connection connection = Databases.pool(database).getConnection()) {
                    connection.setAutoCommit(false);
                    try {
                        work.in(new JdbcShop(connection));
                        connection.commit();
                    } catch (SQLException failure) {
                        Optional.ofNullable(catchThrowable(connection::rollback))
                                .ifPresent(failure::addSuppressed);
                        throw failure;
                    }
                }
            }
        },
        HIBERNATE {
            @Override
            void transact(String database, Work work) {
                QuarkusTransaction.requiringNew().call(() -> {
                    work.in(new HibernateShop(Arc.container()
                            .select(Session.class, new PersistenceUnit.PersistenceUnitLiteral(database))
                            .get()));
                    return null;
                });
            }
        };

        abstract void transact(String database, Work work) throws SQLException;
    }

    void debit(int amount) throws SQLException;

    void addPayment(String request) throws SQLException;

    boolean hasPayment(String request) throws SQLException;

    void addCustomer(String name) throws SQLException;

    boolean hasCustomer(String name) throws SQLException;

    /** The transaction's connection, with all steps so far sent. */
    Connection connection();
}
