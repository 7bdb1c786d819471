/**
 * The proxy. It watches bytes and forwards the same buffers.
 *
 * <p>A {@code Link} joins a client's connection to the upstream's. Its protocol's {@code Framer} cuts the bytes into
 * calls, each call's {@code Treatment} decides what becomes of them, and a {@code Lane} in each direction delivers them
 * in order. All of a link runs on one event loop, so none of it takes a lock.
 */
@NullMarked
package dev.aftermath.wire;

import org.jspecify.annotations.NullMarked;
