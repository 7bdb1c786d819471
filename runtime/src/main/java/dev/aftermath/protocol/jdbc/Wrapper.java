package dev.aftermath.protocol.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands before one of the driver's objects, and passes on to it whatever is no call. */
abstract class Wrapper implements InvocationHandler {
    private static final Object[] NO_ARGUMENTS = {};

    // Looking a proxy's class up would cost each prepared statement more than making the proxy does.
    private static final Map<Class<?>, Constructor<?>> PROXY_CONSTRUCTORS = Stream.<Class<?>>of(
                    Connection.class,
                    java.sql.Statement.class,
                    PreparedStatement.class,
                    CallableStatement.class,
                    ResultSet.class)
            .collect(Collectors.toUnmodifiableMap(type -> type, Wrapper::proxyConstructor));

    final Session session;

    private final Object driver;

    Wrapper(Session session, Object driver) {
        this.session = session;
        this.driver = driver;
    }

    private static Constructor<?> proxyConstructor(Class<?> type) {
        return Proxy.newProxyInstance(
                        Wrapper.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null)
                .getClass()
                .getConstructors()[0];
    }

    final <T> T as(Class<T> type) {
        try {
            return type.cast(requireNonNull(PROXY_CONSTRUCTORS.get(type)).newInstance(this));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("A proxy of a public interface has a public constructor.", e);
        }
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws SQLException {
        Object[] arguments = given == null ? NO_ARGUMENTS : given;
        if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
                case "equals" ->
                    Proxy.isProxyClass(requireNonNullElse(arguments[0], this).getClass())
                            && equals(Proxy.getInvocationHandler(arguments[0]));
                case "hashCode" -> hashCode();
                default -> driver.toString();
            };
        }
        if (method.getDeclaringClass() == java.sql.Wrapper.class) {
            Object result = pass(method, arguments);
            if (result instanceof Connection || result instanceof java.sql.Statement) {
                session.unwrapped();
            }
            return result;
        }
        return handle(proxy, method, arguments);
    }

    abstract @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws SQLException;

    final @Nullable Object pass(Method method, Object[] arguments) throws SQLException {
        session.requireIntact();
        return passEvenIfBroken(method, arguments);
    }

    final @Nullable Object passEvenIfBroken(Method method, Object[] arguments) throws SQLException {
        return Execution.invoke(driver, method, arguments);
    }
}
