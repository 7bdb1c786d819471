package dev.aftermath;

import java.nio.file.Path;
import java.util.List;

/** What exploring found, and how far it got. */
public interface Exploration {
    /** Throws an {@link AssertionError} that tells the story, unless it is complete and has no finding. */
    void assertSafe();

    /** One for each kind and target, the smallest plan first. */
    List<Finding> findings();

    /** The fault-free run and one per plan. Runs that confirm, reduce or check recovery don't count. */
    int trials();

    /** Whether the fault-free run worked, every plan was tried, and all that the operation did could be seen. */
    boolean complete();

    /** Why it is incomplete. Each reason says how to resolve or accept it. */
    List<String> gaps();

    /** The HTML report. */
    Path report();
}
