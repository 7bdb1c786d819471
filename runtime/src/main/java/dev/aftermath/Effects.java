package dev.aftermath;

import java.util.List;

/** What the dependencies committed during this test or trial. Lists are in commit order. */
public interface Effects {
    List<Effect> of(Class<?> client);

    /** Takes a target's name, such as {@code rest-client:payments}. */
    List<Effect> of(String name);

    /** Refused where a target whose effects are read had a session that couldn't be, such as an encrypted one. */
    List<Effect> all();

    /**
     * Adds a record to a sandbox, with no effect.
     *
     * @param path a declared resource's path, as in {@code /charges}, or a record's, as in {@code /charges/ch-7}
     * @param record JSON text, or anything that Jackson writes as an object
     */
    void seed(Class<?> client, String path, Object record);

    /** As {@link #seed(Class, String, Object)}, by the target's name. */
    void seed(String name, String path, Object record);

    /** Fails on a duplicate effect or a stale overwrite. It is refused where {@link #all()} is. */
    void assertNoViolations();

    /** As {@link #assertNoViolations()}, for the effects on these clients alone. */
    void assertNoViolations(Class<?> client, Class<?>... more);
}
