/** PostgreSQL's frontend/backend protocol, version 3. A call is all that leads up to one {@code ReadyForQuery}. */
@NullMarked
package dev.aftermath.protocol.postgres;

import org.jspecify.annotations.NullMarked;
