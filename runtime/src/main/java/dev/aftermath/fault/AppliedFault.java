package dev.aftermath.fault;

import java.util.concurrent.CompletionStage;

/** One applied fault, whatever it breaks: a target, a pool or the JVM. All share one lifecycle and one guard. */
public interface AppliedFault {

    /** The fault's text form, with no credentials. */
    String fault();

    /** The name of what it breaks. */
    String subject();

    /** Gives back all that it holds. The result completes when that is done. */
    CompletionStage<?> end();

    /** What it means that it never struck. */
    Verdict unstruck();
}
