package dev.aftermath.protocol.sql;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jboss.logging.Logger;

/** Connects with the JDBC drivers that the application has. */
public final class Drivers {
    private Drivers() {}

    /** Unlike {@code DriverManager}, it doesn't depend on which class loader first used JDBC. */
    public static Connection connect(String url, Properties properties) throws SQLException {
        for (Driver driver : ServiceLoader.load(Driver.class, Drivers.class.getClassLoader())) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, properties);
            }
        }
        throw new SQLException("no JDBC driver takes its URL");
    }

    public static void close(Connection connection) {
        try {
            connection.close();
        } catch (SQLException broken) {
            Logger.getLogger(Drivers.class).debug("A connection of Aftermath's own was broken", broken);
        }
    }
}
