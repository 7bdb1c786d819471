package dev.aftermath.protocol.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What the driver does for one call. */
@FunctionalInterface
interface Execution {
    @Nullable
    Object run() throws SQLException;

    /** Calls the driver's own method, and throws what that throws. */
    static @Nullable Object invoke(Object driver, Method method, Object @Nullable [] arguments) throws SQLException {
        try {
            return method.invoke(driver, arguments);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof SQLException refused) {
                throw refused;
            }
            if (thrown.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            if (thrown.getCause() instanceof Error error) {
                throw error;
            }
            throw new SQLException(thrown.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("JDBC's methods are all public.", e);
        }
    }
}
