package dev.aftermath.protocol.grpc;

import java.util.Arrays;
import java.util.Optional;

/** gRPC's status codes in their order, each with the HTTP status that {@code google.rpc.Code} maps it to. */
enum GrpcStatus {
    OK(0, 200),
    CANCELLED(1, 499),
    UNKNOWN(2, 500),
    INVALID_ARGUMENT(3, 400),
    DEADLINE_EXCEEDED(4, 504),
    NOT_FOUND(5, 404),
    ALREADY_EXISTS(6, 409),
    PERMISSION_DENIED(7, 403),
    RESOURCE_EXHAUSTED(8, 429),
    FAILED_PRECONDITION(9, 400),
    ABORTED(10, 409),
    OUT_OF_RANGE(11, 400),
    UNIMPLEMENTED(12, 501),
    INTERNAL(13, 500),
    UNAVAILABLE(14, 503),
    DATA_LOSS(15, 500),
    UNAUTHENTICATED(16, 401);

    final String code;
    final int http;

    GrpcStatus(int code, int http) {
        this.code = Integer.toString(code);
        this.http = http;
    }

    /** Takes a name in any case, or a number. */
    static Optional<GrpcStatus> of(String text) {
        return Arrays.stream(values())
                .filter(status -> status.name().equalsIgnoreCase(text) || status.code.equals(text))
                .findFirst();
    }
}
