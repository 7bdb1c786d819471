/** HTTP on the wire. Netty's decoders find where each message ends, and the bytes that they read are the bytes that are forwarded. */
@NullMarked
package dev.aftermath.protocol.http;

import org.jspecify.annotations.NullMarked;
