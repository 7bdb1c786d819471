package dev.aftermath.quarkus.internals;

import io.vertx.sqlclient.impl.pool.SqlConnectionPool;

public final class SqlClientInternals {
    private SqlClientInternals() {}

    /** The most connections that a probe's subject lends. The figure holds still once the first connection is there. */
    public static int maxSize(Object pool) {
        SqlConnectionPool lender = (SqlConnectionPool) pool;
        return lender.size() + lender.available();
    }
}
