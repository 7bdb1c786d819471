/**
 * HTTP/2, terminated on both sides. Each of a client's streams is a {@code ProxyConnection} of its own, so a fault on one call
 * spares the others. Its messages are plain buffers for DATA, headers frames, and {@code StreamEnd.END_OF_DATA}.
 */
@NullMarked
package dev.aftermath.protocol.http2;

import org.jspecify.annotations.NullMarked;
