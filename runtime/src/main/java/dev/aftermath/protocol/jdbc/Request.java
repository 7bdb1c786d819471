package dev.aftermath.protocol.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * A call that the application makes.
 *
 * @param statement the driver's, whose query time-out ends a wait. Null for a step of a transaction.
 */
record Request(Query query, Parameters parameters, java.sql.@Nullable Statement statement, Execution execution) {}
