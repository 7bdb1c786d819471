package dev.aftermath.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The log. It is safe to use from any thread. */
public final class History {

    private static final int MAX_ENTRIES = 200_000;
    private static final long MAX_BYTES = 64L << 20;

    private final Time time;
    private final boolean bounded;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Map<String, Map<String, Integer>> droppedCalls = new HashMap<>();
    private final Map<String, Event.Unread> unread = new LinkedHashMap<>();
    private final Deque<EndedCalls> ended = new ArrayDeque<>();

    // The time at which the nanoseconds of those calls were 0.
    private Instant nanoOrigin = Instant.EPOCH;
    private long callIds;
    private long appended;
    private long bytes;

    private History(Time time, boolean bounded) {
        this.time = time;
        this.bounded = bounded;
    }

    /** Keeps everything: for a replay or a trial, whose checks need it all and whose length is limited. */
    public static History whole(Time time) {
        return new History(time, false);
    }

    /** Forgets its oldest entries past 200,000 of them or 64 MiB of headers and bodies: for an application that runs on. */
    public static History bounded(Time time) {
        return new History(time, true);
    }

    public Time time() {
        return time;
    }

    /** Starts a call, and appends its {@code Sent}. */
    public synchronized CallRecord begin(String target, RequestHead head) {
        expand();
        return begin(target, head, time.tick(), time.now());
    }

    private CallRecord begin(String target, RequestHead head, long tick, Instant start) {
        CallRecord call = new CallRecord(this, ++callIds, target, head, tick, start);
        append(new Event.Sent(call));
        return call;
    }

    /**
     * Appends a call that reached its upstream and has just ended. Its entries are made only when they are needed, since a
     * database in memory answers in less time than that takes.
     *
     * @param start as {@code System.nanoTime()} gave it, and likewise {@code end}
     */
    public synchronized void appendEnded(
            CallShape shape, long digest, long start, long end, CallRecord.ReplyHead reply) {
        EndedCalls last = ended.peekLast();
        if (last == null) {
            nanoOrigin = time.now().minusNanos(end);
        }
        if (last == null || last.size == EndedCalls.CAPACITY) {
            // A call has two entries or more.
            if (2 * ended.size() * EndedCalls.CAPACITY > MAX_ENTRIES) {
                forget(ended.remove());
            }
            last = new EndedCalls();
            ended.add(last);
        }
        last.add(shape, digest, start, end, reply);
        if (!bounded) {
            expand();
        }
    }

    private void expand() {
        if (ended.isEmpty()) {
            return;
        }
        List<EndedCalls> runs = List.copyOf(ended);
        ended.clear();
        for (EndedCalls calls : runs) {
            for (int i = 0; i < calls.size; i++) {
                CallShape shape = calls.shapes[i];
                Instant start = nanoOrigin.plusNanos(calls.starts[i]);
                long tick = time.tick() - start.until(time.now(), ChronoUnit.SECONDS);
                CallRecord call = begin(shape.target(), shape.head(), tick, start);
                call.requestBody().append(UTF_8.encode(shape.body().apply(calls.digests[i])));
                call.markReachedUpstream();
                call.upstreamAnswered(calls.replies[i]);
                call.clientAnswered(calls.replies[i]);
                call.finish(nanoOrigin.plusNanos(calls.ends[i]));
            }
        }
    }

    public synchronized Entry append(Event event) {
        expand();
        Entry entry = new Entry(++appended, time.tick(), event);
        entries.add(entry);
        if (event instanceof Event.Finished finished) {
            bytes += finished.call().weight();
        }
        while (bounded && (entries.size() > MAX_ENTRIES || bytes > MAX_BYTES)) {
            forget(entries.remove().event());
        }
        return entry;
    }

    /** Appends it, if it is the first for its target. */
    public synchronized void note(Event.Unread bytes) {
        if (unread.putIfAbsent(bytes.target(), bytes) == null) {
            append(bytes);
        }
    }

    /** One for each target whose calls are not all here. None is ever forgotten. */
    public synchronized List<Event.Unread> unread() {
        return List.copyOf(unread.values());
    }

    /** The first of those whose target is one of these. */
    public synchronized Optional<Event.Unread> unreadAt(Predicate<String> targets) {
        return unread.values().stream()
                .filter(bytes -> targets.test(bytes.target()))
                .findFirst();
    }

    private void forget(Event event) {
        if (event instanceof Event.Finished finished) {
            bytes -= finished.call().weight();
        } else if (event instanceof Event.Sent sent) {
            countDropped(sent.call().target(), sent.call().operation(), 1);
        }
    }

    /** Forgets these calls, and the entries before them. */
    private void forget(EndedCalls calls) {
        while (!entries.isEmpty()) {
            forget(entries.remove().event());
        }
        appended += 2L * calls.size;
        for (int first = 0, i = 1; i <= calls.size; i++) {
            CallShape shape = calls.shapes[first];
            if (i == calls.size || !shape.equals(calls.shapes[i])) {
                countDropped(shape.target(), shape.head().operation(), i - first);
                first = i;
            }
        }
    }

    private void countDropped(String target, String operation, int calls) {
        Map<String, Integer> counts = droppedCalls.computeIfAbsent(target, first -> new HashMap<>());
        // Operations with no template hold ids, so there may be no end to them.
        counts.merge(counts.size() < 1000 || counts.containsKey(operation) ? operation : "", calls, Integer::sum);
    }

    public synchronized List<Entry> entries() {
        expand();
        return List.copyOf(entries);
    }

    /** How many entries there have been. */
    public synchronized long appended() {
        expand();
        return appended;
    }

    /** Removes and returns all entries, for a reader that keeps what it needs of them; none while a call is open. */
    public synchronized List<Entry> takeIfQuiet() {
        expand();
        for (Entry entry : entries) {
            if (entry.event() instanceof Event.Sent sent && !sent.call().finished()) {
                return List.of();
            }
        }
        List<Entry> taken = entries();
        entries.clear();
        return taken;
    }

    /** The events of one kind, oldest first. */
    public <E extends Event> List<E> events(Class<E> kind) {
        return entries().stream()
                .map(Entry::event)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public List<CallRecord> calls() {
        return events(Event.Sent.class).stream().map(Event.Sent::call).toList();
    }

    /** Whether any entry was forgotten. */
    public synchronized boolean cut() {
        expand();
        return appended > entries.size();
    }

    /** How many of a target's calls were forgotten, by operation. Those past 1,000 operations count under the empty one. */
    public synchronized Map<String, Integer> droppedCalls(String target) {
        expand();
        return Map.copyOf(droppedCalls.getOrDefault(target, Map.of()));
    }
}
