/** The clients of Quarkus gRPC as targets. */
@NullMarked
package dev.aftermath.quarkus.client.grpc;

import org.jspecify.annotations.NullMarked;
