package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.HttpAddress;
import jakarta.ws.rs.ProcessingException;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;

/** Puts the real address into an exception whose message names the proxy's, as Vert.x's time-outs and Netty's refusals do. */
record RealAddress(InetSocketAddress proxy, HttpAddress real) {

    /** The same exception where it doesn't name the proxy, and otherwise a copy. */
    Throwable in(Throwable failure) {
        Throwable cause = failure.getCause();
        String message = String.valueOf(failure.getMessage());
        String corrected = message.replaceAll(
                "(?:(?:localhost|127\\.0\\.0\\.1)?/)?127\\.0\\.0\\.1:" + proxy.getPort() + "\\b",
                Matcher.quoteReplacement(real.host() + ":" + real.port()));
        if (corrected.equals(message)) {
            return failure;
        }
        Throwable copy;
        if (failure.getClass() == ProcessingException.class && cause != null) {
            copy = new ProcessingException(in(cause));
        } else if (failure instanceof RuntimeException) {
            // The application's own, which may hold more than a message.
            return failure;
        } else {
            copy = copy(failure.getClass(), corrected);
            if (cause != null) {
                copy.initCause(in(cause));
            }
        }
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }

    /** Netty's own subclasses are private, so this takes the nearest class that can be made. */
    private static Throwable copy(Class<?> type, String message) {
        try {
            return (Throwable) type.getConstructor(String.class).newInstance(message);
        } catch (ReflectiveOperationException e) {
            return copy(type.getSuperclass(), message);
        }
    }
}
