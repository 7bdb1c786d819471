/** Calls that are cut at the JDBC connection, for the databases whose wire has no framer or that have no wire. A call is one
 * execution of a statement or a batch, or one step of a transaction. */
@NullMarked
package dev.aftermath.protocol.jdbc;

import org.jspecify.annotations.NullMarked;
