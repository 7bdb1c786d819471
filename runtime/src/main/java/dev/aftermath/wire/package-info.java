/**
 * The proxy. It watches bytes and forwards the same buffers.
 *
 * <p>A {@code ProxyConnection} joins a client's connection to the upstream's. Its protocol's {@code Framer} cuts the bytes into
 * calls, each call's {@code FaultHandler} decides what becomes of them, and a {@code WriteQueue} in each direction delivers them
 * in order. All of a connection runs on one event loop, so none of it takes a lock.
 */
@NullMarked
package dev.aftermath.wire;

import org.jspecify.annotations.NullMarked;
