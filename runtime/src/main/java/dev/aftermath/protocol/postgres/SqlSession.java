package dev.aftermath.protocol.postgres;

import dev.aftermath.wire.Route;
import java.util.List;

/** A connection of Aftermath's own to the real server, made with the driver that the application has. */
public interface SqlSession extends AutoCloseable {

    @FunctionalInterface
    interface Connector {
        SqlSession connect(Route server) throws Exception;
    }

    /** Runs one or more statements, and gives the rows of all. Each column must be text. */
    List<List<String>> query(String sql) throws Exception;

    @Override
    void close();
}
