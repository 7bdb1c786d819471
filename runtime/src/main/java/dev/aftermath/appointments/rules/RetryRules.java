package dev.aftermath.appointments.rules;

import dev.aftermath.appointments.RetryPolicy.Breach;
import dev.aftermath.appointments.RetryPolicy.Requirement;
import dev.aftermath.appointments.Revision;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState.Attempt;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.check.Check;
import dev.aftermath.check.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges the retry policy. A job's first early attempt at a service stands for the rest. */
public final class RetryRules implements Check<Evidence, Breach> {
    @Override
    public Result<Breach> check(Evidence run) {
        List<Breach> breaches = new ArrayList<>();
        for (Service service : Service.values()) {
            Map<Revision, Long> windowEnds = new HashMap<>();
            Set<Revision> reported = new HashSet<>();
            for (Attempt attempt : run.ledger().attempts(service)) {
                Revision job = new Revision(attempt.leadId(), attempt.version());
                long end = windowEnds.getOrDefault(job, 0L);
                if (attempt.tick() < end && reported.add(job)) {
                    breaches.add(new Breach(
                            Requirement.RETRY_AFTER_RESPECTED,
                            service,
                            job.leadId(),
                            job.version(),
                            attempt.tick(),
                            end));
                }
                if (attempt.retryAfter() != null) {
                    windowEnds.merge(job, attempt.tick() + attempt.retryAfter(), Math::max);
                }
            }
            // Work that is overdue can run at the horizon at the earliest, which may be late enough.
            for (WorkClaim claim : run.finalClaims()) {
                Long end = windowEnds.get(claim.revision());
                if (claim.state() == WorkClaim.State.PENDING
                        && claim.remaining().indexOf(service) == 0
                        && end != null
                        && claim.nextDue() != null
                        && Math.max(claim.nextDue(), run.scenario().horizon()) < end) {
                    breaches.add(new Breach(
                            Requirement.DURABLE_RETRY_DUE,
                            service,
                            claim.leadId(),
                            claim.version(),
                            claim.nextDue(),
                            end));
                }
            }
        }
        return Result.of(breaches);
    }
}
