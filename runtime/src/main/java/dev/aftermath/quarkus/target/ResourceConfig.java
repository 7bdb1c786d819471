package dev.aftermath.quarkus.target;

import io.quarkus.runtime.annotations.ConfigGroup;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One resource of a sandbox. */
@ConfigGroup
public interface ResourceConfig {
    /** The collection's path below the client's base URL, such as {@code /charges}. A generated resource needs none. */
    Optional<String> path();

    /** The field that makes two records the same thing to the business, such as {@code orderId}, or several. */
    Optional<List<String>> identity();

    /** A field that rises with each change of a record: a number, or an ISO 8601 time with an offset. */
    Optional<String> version();

    /** Whether a write with a lower version gets 409. Otherwise it is applied, and the checks report it. */
    @WithDefault("false")
    boolean rejectsStale();

    /** A request that cancels a record, with the record's id as its last variable. */
    Optional<String> cancel();

    /** The values of fields that a write leaves out: JSON, or else text. */
    Map<String, String> defaults();
}
