package dev.aftermath.check;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.TrialIds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A history, read: the trial's calls by name, its changes and its last claim. Nothing of other actors is in it. */
public final class Trace {

    private final String trialId;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();
    private final Map<Long, Attempt> byCallId = new HashMap<>();
    private final Map<Long, Entry> sent = new HashMap<>();
    private final Map<Long, Long> finishedAt = new HashMap<>();
    private final Map<Long, Entry> strikes = new HashMap<>();
    private final Map<RunId, Long> claimsAt = new HashMap<>();
    private final Set<Long> timedOut = new HashSet<>();
    private final Set<List<String>> created = new HashSet<>();
    private final Map<Party, TrialEvent.Claimed> lastClaims = new EnumMap<>(Party.class);

    private Trace(String trialId, List<Entry> history) {
        this.trialId = trialId;
        history.forEach(this::index);
        Map<List<Object>, Attempt> latest = new HashMap<>();
        for (Entry entry : history) {
            if (entry.event() instanceof TrialEvent.Named named) {
                addAttempt(named, latest);
            }
        }
        history.stream().filter(entry -> belongs(entry.event())).forEach(this::add);
    }

    /** Keeps only what belongs to this trial. */
    public static Trace of(String trialId, List<Entry> history) {
        return new Trace(trialId, history);
    }

    /** Keeps everything: for a test that was written by hand, whose calls have no actors. */
    public static Trace whole(List<Entry> history) {
        return new Trace("", history);
    }

    private void index(Entry entry) {
        if (entry.event() instanceof Event.Sent call) {
            sent.put(call.call().id(), entry);
        } else if (entry.event() instanceof Event.Finished call) {
            finishedAt.putIfAbsent(call.call().id(), entry.seq());
        } else if (entry.event() instanceof TrialEvent.TimedOut call) {
            finishedAt.putIfAbsent(call.call().id(), entry.seq());
            timedOut.add(call.call().id());
        } else if (entry.event() instanceof Event.Struck struck && struck.call() != null) {
            strikes.putIfAbsent(struck.call().id(), entry);
        } else if (entry.event() instanceof TrialEvent.Claimed claim) {
            lastClaims.put(claim.run().party(), claim);
            claimsAt.put(claim.run(), entry.seq());
        }
    }

    /** A retry repeats a failed call for the same request. The next request's call is a first attempt again. */
    private void addAttempt(TrialEvent.Named named, Map<List<Object>, Attempt> latest) {
        CallRecord call = named.call();
        long seq = requireNonNull(sent.get(call.id())).seq();
        Entry strike = strikes.get(call.id());
        List<Object> request = List.of(
                named.name().run(),
                named.request(),
                call.target(),
                named.semantics().retryKey(call));
        Attempt before = latest.get(request);
        Attempt previous = before != null && before.failed() && endedAt(before) < seq ? before : null;
        Attempt attempt = new Attempt(
                named,
                seq,
                strike == null ? null : ((Event.Struck) strike.event()).label(),
                finishedAt.containsKey(call.id())
                        && (timedOut.contains(call.id())
                                || named.semantics().invitesRetry(call)
                                || (strike != null && call.status() >= 400)),
                named.name().run().party().isCaller()
                        && finishedAt(call) < claimsAt.getOrDefault(named.name().run(), Long.MAX_VALUE),
                previous,
                previous == null ? 1 : previous.tries() + 1);
        latest.put(request, attempt);
        attempts.add(attempt);
        byCallId.put(call.id(), attempt);
    }

    private long finishedAt(CallRecord call) {
        return finishedAt.getOrDefault(call.id(), Long.MAX_VALUE);
    }

    /** The strike counts as well as the end, because a quick client may retry before the proxy has noted the end. */
    private long endedAt(Attempt attempt) {
        Entry strike = strikes.get(attempt.call().id());
        return strike == null ? finishedAt(attempt.call()) : strike.seq();
    }

    private boolean belongs(Event event) {
        if (trialId.isEmpty()) {
            return true;
        }
        if (event instanceof RecordChange change) {
            return belongs(change);
        }
        if (event instanceof Unseen unseen) {
            return unseen.callId() == 0 || byCallId.containsKey(unseen.callId());
        }
        CallRecord call = event instanceof Event.Sent start
                ? start.call()
                : event instanceof Event.Finished end
                        ? end.call()
                        : event instanceof Event.Struck struck ? struck.call() : null;
        return call == null || byCallId.containsKey(call.id());
    }

    /** Whoever changes a record that the trial made carries on its work. Work that another trial left over is not its own. */
    private boolean belongs(RecordChange change) {
        Attempt cause = byCallId.get(change.callId());
        if (cause != null && cause.isDeclaredToRead()) {
            return false;
        }
        if (created.contains(change.record())) {
            return true;
        }
        if (cause != null && !cause.name().inBackground()) {
            return cause.write() || !change.inferred();
        }
        TrialIds.Mention mention = TrialIds.in(change.id().key() + change.after(), trialId);
        return cause == null
                ? mention == TrialIds.Mention.THIS_TRIAL && change.kind() == Effect.Kind.CREATE && !change.inferred()
                : (cause.write() || !change.inferred())
                        && (mention != TrialIds.Mention.ONLY_OTHERS || !isOnlyAboutOthers(change));
    }

    /** A record that several trials share may name an earlier one, and still take this trial's change. */
    private static boolean isOnlyAboutOthers(RecordChange change) {
        return change.kind() != Effect.Kind.UPDATE || change.origin().is(Origin.Trait.REMOTE);
    }

    private void add(Entry entry) {
        entries.add(entry);
        if (entry.event() instanceof RecordChange change) {
            Entry start = sent.get(change.callId());
            Attempt cause = byCallId.get(change.callId());
            changes.add(new Change(
                    entry.seq(),
                    change,
                    start == null ? null : ((Event.Sent) start.event()).call(),
                    start == null ? entry.seq() : start.seq(),
                    cause != null
                            && cause.awaited()
                            && entry.seq() < claimsAt.getOrDefault(cause.name().run(), Long.MAX_VALUE)));
            if (change.kind() == Effect.Kind.CREATE) {
                created.add(change.record());
            }
        }
    }

    public String trialId() {
        return trialId;
    }

    public List<Entry> entries() {
        return Collections.unmodifiableList(entries);
    }

    /** In the order that they were named. */
    public List<Attempt> attempts() {
        return Collections.unmodifiableList(attempts);
    }

    /** Whether its run sent another call to the same target without waiting for its reply, as a driver does after a BEGIN. */
    public boolean isPipelined(Attempt call) {
        return attempts.stream()
                .anyMatch(next -> next.sent() > call.sent()
                        && next.sent() < finishedAt(call.call())
                        && next.name().run().equals(call.name().run())
                        && next.name().target().equals(call.name().target()));
    }

    /** Whether any call was made that the caller didn't wait for, other than by a start after a crash. */
    public boolean callsInBackground() {
        return attempts.stream().anyMatch(call -> !call.awaited() && !call.atStartUp());
    }

    /** Whether any such call was made by something whose end can't be seen. */
    public boolean callsUnforeseen() {
        return attempts.stream().anyMatch(Attempt::isUnforeseen);
    }

    /** In the order of their commits. */
    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** The caller's last return, unless no run of its returned. */
    public Optional<TrialEvent.Claimed> claimed() {
        return lastClaimOf(Party.CALLER);
    }

    public Optional<Claim> claim() {
        return claimOf(Party.CALLER);
    }

    Optional<TrialEvent.Claimed> lastClaimOf(Party party) {
        return Optional.ofNullable(lastClaims.get(party));
    }

    public Optional<Claim> claimOf(Party party) {
        return lastClaimOf(party).map(TrialEvent.Claimed::claim);
    }

    /** Whether the caller was last told that the work will be done later. */
    public boolean isPending() {
        return claim().equals(Optional.of(Claim.PENDING));
    }

    /** Whether the caller was last told that the work is done, or will be. */
    public boolean accepted() {
        return claim().filter(Claim::isAccepted).isPresent();
    }

    long claimedAt() {
        return claimed().map(claim -> claimsAt.get(claim.run())).orElse(Long.MAX_VALUE);
    }

    /** Who made a change. */
    public Party partyOf(RecordChange change) {
        Attempt cause = byCallId.get(change.callId());
        return cause == null ? Party.BACKGROUND : cause.name().run().party();
    }

    /** The caller whose work a change is. Where no caller made it, the id that it holds tells. */
    Party partyBehind(Change change) {
        RecordChange effect = change.effect();
        boolean seconds = (effect.id().key() + effect.after()).contains(TrialIds.rivalOf(trialId));
        return partyOf(effect).isCaller() ? partyOf(effect) : seconds ? Party.SECOND_CALLER : Party.CALLER;
    }

    public <E extends Event> List<E> events(Class<E> kind) {
        return entries.stream()
                .map(Entry::event)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
