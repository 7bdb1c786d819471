/** gRPC, as its document "gRPC over HTTP2" describes it. It needs no gRPC library. */
@NullMarked
package dev.aftermath.protocol.grpc;

import org.jspecify.annotations.NullMarked;
