/** Redis's protocol, RESP2 and RESP3. A call is a command and its reply. */
@NullMarked
package dev.aftermath.protocol.redis;

import org.jspecify.annotations.NullMarked;
