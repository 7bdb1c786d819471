package dev.aftermath.search;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.check.InferredEffects;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Committed;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A trial's history, read: its calls by name, its effects and its last claim. */
public final class Trace {
    private final List<Entry> entries = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private final Map<Long, Attempt> byCallId = new HashMap<>();
    private final Map<Long, Long> finishedAt = new HashMap<>();
    private final Map<Long, Long> struckAt = new HashMap<>();
    private final Map<Attempt.Request, Attempt> latest = new HashMap<>();
    private @Nullable Claim claim;
    private long claimedAt = Long.MAX_VALUE;

    /**
     * Keeps only what belongs to the trial.
     *
     * @param sandboxed the targets whose effects are in the history; those of the others are inferred
     * @param readOnly the calls that look like writes and are none
     */
    public Trace(List<Entry> history, Predicate<String> sandboxed, Predicate<CallRecord> readOnly) {
        Map<Long, Long> sentAt = new HashMap<>();
        Map<Long, String> faults = new HashMap<>();
        List<TrialEvent.Named> named = new ArrayList<>();
        for (Entry entry : history) {
            if (entry.event() instanceof Event.Sent sent) {
                sentAt.put(sent.call().id(), entry.seq());
            } else if (entry.event() instanceof Event.Finished finished) {
                finishedAt.put(finished.call().id(), entry.seq());
            } else if (entry.event() instanceof Event.Struck struck && struck.call() != null) {
                faults.put(struck.call().id(), struck.label());
                struckAt.putIfAbsent(struck.call().id(), entry.seq());
            } else if (entry.event() instanceof TrialEvent.Named call) {
                named.add(call);
            } else if (entry.event() instanceof TrialEvent.Claimed claimed) {
                claim = claimed.claim();
                claimedAt = entry.seq();
            }
        }
        for (TrialEvent.Named call : named) {
            long id = call.call().id();
            add(
                    call,
                    requireNonNull(sentAt.get(id)),
                    call.call().head().write() && !readOnly.test(call.call()),
                    faults.get(id));
        }
        InferredEffects.in(history, sandboxed).stream()
                .filter(entry -> belongs(entry.event()))
                .forEach(entries::add);
    }

    private void add(TrialEvent.Named named, long sent, boolean write, @Nullable String fault) {
        Attempt.Request request = Attempt.Request.of(named.call(), named.name().run());
        Attempt before = latest.get(request);
        Attempt attempt = before != null && failedBefore(before, sent)
                ? new Attempt(named.name(), named.call(), sent, write, fault, before.call(), before.tries() + 1)
                : new Attempt(named.name(), named.call(), sent, write, fault, null, 1);
        latest.put(request, attempt);
        attempts.add(attempt);
        byCallId.put(named.call().id(), attempt);
    }

    /** The strike counts as well as the end, because a quick client may retry before the proxy has noted the end. */
    private boolean failedBefore(Attempt attempt, long seq) {
        return attempt.failed()
                && (finishedBefore(attempt, seq)
                        || struckAt.getOrDefault(attempt.call().id(), Long.MAX_VALUE) < seq);
    }

    private boolean finishedBefore(Attempt attempt, long seq) {
        return finishedAt.getOrDefault(attempt.call().id(), Long.MAX_VALUE) < seq;
    }

    private boolean belongs(Event event) {
        if (event instanceof Committed effect) {
            Attempt cause = byCallId.get(effect.callId());
            return cause != null && (cause.write() || !effect.inferred());
        }
        CallRecord call = event instanceof Event.Sent sent
                ? sent.call()
                : event instanceof Event.Finished finished ? finished.call() : null;
        return call == null || byCallId.containsKey(call.id());
    }

    public List<Entry> entries() {
        return Collections.unmodifiableList(entries);
    }

    /** In the order that they were named. */
    public List<Attempt> attempts() {
        return Collections.unmodifiableList(attempts);
    }

    /** The last claim, unless no run returned. */
    public Optional<Claim> claim() {
        return Optional.ofNullable(claim);
    }

    public boolean claims(Claim... any) {
        return Arrays.asList(any).contains(claim);
    }

    long claimedAt() {
        return claimedAt;
    }

    public <E extends Event> List<E> events(Class<E> kind) {
        return entries.stream()
                .map(Entry::event)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The entries of the effects whose sequence numbers pass. */
    List<Entry> effects(LongPredicate seq) {
        return entries.stream()
                .filter(entry -> entry.event() instanceof Committed && seq.test(entry.seq()))
                .toList();
    }

    Attempt cause(Committed effect) {
        return requireNonNull(byCallId.get(effect.callId()));
    }

    /** Whether the application had this call's outcome when it made its claim. */
    boolean awaited(Attempt attempt) {
        return finishedBefore(attempt, claimedAt);
    }

    /** Whether a call failed, and no retry of it has succeeded. */
    boolean hasOpenFailure() {
        return latest.values().stream().anyMatch(Attempt::failed);
    }

    /** The steps of a plan that hit no call. */
    List<Plan.Step> unstruck(Plan plan) {
        Set<CallName> struck = attempts.stream()
                .filter(attempt -> attempt.fault() != null)
                .map(Attempt::name)
                .collect(Collectors.toSet());
        return plan.steps().stream()
                .filter(step -> !struck.contains(step.call()))
                .toList();
    }

    public Duration longestRetryAfter() {
        return attempts.stream()
                .map(attempt -> RetryAfter.of(attempt.call()))
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** When the last fault, and any wait that it asked for, was over. The application can't be blamed for the time until then. */
    public Optional<Instant> calmSince() {
        return attempts.stream()
                .filter(attempt -> attempt.fault() != null)
                .map(Attempt::call)
                .map(call -> call.startedAt().plus(call.duration()).plus(RetryAfter.of(call)))
                .max(Comparator.naturalOrder());
    }
}
