package dev.aftermath.trial;

import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Result;
import dev.aftermath.check.Signature;
import dev.aftermath.check.Trace;
import dev.aftermath.check.Violation;
import java.util.List;
import java.util.Set;

/**
 * A trial and its verdict.
 *
 * @param last whether no further trial would mean anything. The verdict's unknowns then say why.
 */
public record TrialResult(Trace trace, Result<Violation> verdict, boolean last) {

    static TrialResult stopping(Trace trace, Result<Violation> verdict, String why) {
        return new TrialResult(trace, verdict.and(Result.unknown(List.of(why))), true);
    }

    public Set<Signature> signatures() {
        return verdict.violations().stream().map(Signature::of).collect(toSet());
    }
}
