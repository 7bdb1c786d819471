package dev.aftermath.sandbox.api;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The operations of a dependency.
 *
 * @param serverPath what the vendor's base URL has before the operations' paths, such as {@code /v1}
 * @param clientPath the same for the client's base URL, below which a sandbox gets its requests
 */
public record Api(List<Operation> operations, String serverPath, String clientPath) {
    public static final Api NONE = of(List.of());

    public static Api of(List<Operation> operations) {
        return new Api(operations, "", "");
    }

    public Api and(Api other) {
        return new Api(
                Stream.concat(operations.stream(), other.operations.stream()).toList(), serverPath, clientPath);
    }

    public Api calledAt(String basePath) {
        return new Api(operations, serverPath, basePath);
    }

    /** The ways to read a client's path as an operation's, the likeliest first, since either base URL may hold the prefix. */
    public Stream<String> readings(String path) {
        return Stream.of(path, clientPath + path)
                .flatMap(whole -> whole.startsWith(serverPath + "/")
                        ? Stream.of(whole.substring(serverPath.length()), whole)
                        : Stream.of(whole))
                .distinct();
    }

    /** Where the first operation that names a place for its idempotency key has it. */
    public Optional<Idempotency> key() {
        return operations.stream()
                .flatMap(operation -> operation.input().key().stream())
                .findFirst();
    }
}
