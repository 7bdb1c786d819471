package dev.aftermath.protocol.jdbc;

import java.net.SocketException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions of a driver. It goes by names, since the application has only its own driver. */
record DriverErrors(Dialect dialect) {
    private static final String BROKEN = "Aftermath broke the connection";
    private static final int H2_BROKEN = 90067;
    private static final Map<String, Integer> MYSQL_CODES = Map.of("40001", 1213, "23000", 1062, "70100", 1317);
    private static final Map<String, Integer> SQLITE_CODES = Map.of("40", 5, "23", 19, "57", 9);

    /** Whether the connection is gone after an error with this SQLSTATE. */
    static boolean isFatal(@Nullable String state) {
        return state != null && (state.startsWith("08") || state.equals(String.valueOf(H2_BROKEN)));
    }

    /** Whether the database has rolled the whole transaction back, as the standard's class 40 says. */
    static boolean rollsBack(String state) {
        return state.startsWith("40");
    }

    /** What the driver throws when its connection breaks. SQLite has none, so its nearest is a failed disk. */
    SQLException broken() {
        Throwable cause = new SocketException(BROKEN);
        try {
            return switch (dialect) {
                case H2 ->
                    exception("org.h2.jdbc.JdbcSQLNonTransientConnectionException")
                            .getConstructor(
                                    String.class, String.class, String.class, int.class, Throwable.class, String.class)
                            .newInstance(
                                    "Connection is broken: \"" + BROKEN + "\"",
                                    null,
                                    String.valueOf(H2_BROKEN),
                                    H2_BROKEN,
                                    cause,
                                    null);
                case SQLITE -> {
                    Class<?> codes = Class.forName("org.sqlite.SQLiteErrorCode");
                    yield exception("org.sqlite.SQLiteException")
                            .getConstructor(String.class, codes)
                            .newInstance(
                                    "[SQLITE_IOERR] Some kind of disk I/O error occurred (" + BROKEN + ")",
                                    codes.getField("SQLITE_IOERR").get(null));
                }
                case MARIADB ->
                    new SQLNonTransientConnectionException("Socket error (" + BROKEN + ")", "08000", -1, cause);
                case MYSQL ->
                    exception("com.mysql.cj.jdbc.exceptions.CommunicationsException")
                            .getConstructor(String.class, Throwable.class)
                            .newInstance("Communications link failure (" + BROKEN + ")", cause);
                case OTHER -> new SQLRecoverableException(BROKEN, "08006", cause);
            };
        } catch (ReflectiveOperationException otherDriver) {
            return new SQLRecoverableException(BROKEN, "08006", cause);
        }
    }

    private static Class<? extends SQLException> exception(String name) throws ClassNotFoundException {
        return Class.forName(name).asSubclass(SQLException.class);
    }

    /** The exception that the JDBC specification gives this SQLSTATE, with the database's own code where that is known. */
    SQLException failed(String operation, String state) {
        String message = "Aftermath failed this " + operation + " with " + state;
        String stateClass = state.substring(0, 2);
        int code = switch (dialect) {
            case H2 -> state.matches("\\d+") ? Integer.parseInt(state) : 0;
            case SQLITE -> SQLITE_CODES.getOrDefault(stateClass, 1);
            case MARIADB, MYSQL -> MYSQL_CODES.getOrDefault(state, 0);
            case OTHER -> 0;
        };
        return switch (stateClass) {
            case "08" -> new SQLNonTransientConnectionException(message, state, code);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, code);
            case "22" -> new SQLDataException(message, state, code);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, code);
            case "40" -> new SQLTransactionRollbackException(message, state, code);
            case "42" -> new SQLSyntaxErrorException(message, state, code);
            default -> new SQLException(message, state, code);
        };
    }
}
