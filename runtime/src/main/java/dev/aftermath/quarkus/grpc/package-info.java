/** The clients of Quarkus gRPC as targets. */
@NullMarked
package dev.aftermath.quarkus.grpc;

import org.jspecify.annotations.NullMarked;
