/** MongoDB's wire protocol. A call is a command and its reply; handshakes, log-ins and the driver's monitoring are none. */
@NullMarked
package dev.aftermath.protocol.mongodb;

import org.jspecify.annotations.NullMarked;
