package dev.aftermath.protocol.jdbc;

import java.sql.Connection;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a datasource's URL says of its database.
 *
 * @param driver its name in the URL, such as {@code h2}
 * @param connector opens a connection of Aftermath's own, past any proxy
 */
public record Database(String driver, String url, Callable<Connection> connector) {
    private static final Pattern IN_MEMORY = Pattern.compile("(?i)[:/]mem(ory)?:|mode=memory|^jdbc:(sqlite|duckdb):$");
    private static final Pattern UNNAMED = Pattern.compile("(?i)[:/]mem:(;|$)");
    private static final Pattern NETWORK_TIMEOUT = Pattern.compile("(?i);NETWORK_TIMEOUT=(\\d{1,9})");

    /** Whether the database at this URL lives only as long as a connection to it does, in this JVM or in a server. */
    public static boolean endsWithItsConnections(String url) {
        return IN_MEMORY.matcher(url).find() && !url.toUpperCase(Locale.ROOT).contains(";DB_CLOSE_DELAY=-1");
    }

    boolean isInMemory() {
        return IN_MEMORY.matcher(url).find();
    }

    Dialect dialect() {
        return Dialect.of(driver);
    }

    /** Whether a second connection sees the committed rows while a transaction is open, and doesn't wait for its locks. */
    boolean hasSnapshotReads() {
        return dialect() == Dialect.H2
                ? !UNNAMED.matcher(url).find()
                : dialect().isMysql() || driver.equals("oracle");
    }

    /** In milliseconds, or 0 for none. H2's driver doesn't report its own. */
    int networkTimeout() {
        Matcher setting = NETWORK_TIMEOUT.matcher(url);
        return setting.find() ? Integer.parseInt(setting.group(1)) : 0;
    }

    /** Leaves out the URL, which may hold a password. */
    @Override
    public String toString() {
        return driver;
    }
}
