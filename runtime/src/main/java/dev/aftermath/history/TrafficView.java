package dev.aftermath.history;

import dev.aftermath.Call;
import dev.aftermath.Traffic;
import dev.aftermath.redact.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls of some targets in the current history, and the assertions on retries. */
public final class TrafficView implements Traffic {

    private final Recorder recorder;
    private final String name;
    private final Map<String, CallFilter> filters;
    private final boolean writesOnly;

    /** Takes a filter for each target, by the target's name. */
    public TrafficView(Recorder recorder, String name, Map<String, CallFilter> filters) {
        this(recorder, name, filters, false);
    }

    public TrafficView(Recorder recorder, String name, Map<String, CallFilter> filters, boolean writesOnly) {
        this.recorder = recorder;
        this.name = name;
        this.filters = filters;
        this.writesOnly = writesOnly;
    }

    @Override
    public List<Call> calls() {
        return List.copyOf(records());
    }

    private List<CallRecord> records() {
        recorder.history().unreadAt(filters::containsKey).ifPresent(unread -> {
            // A count of 0 would pass for the truth.
            throw new IllegalStateException(
                    "The calls to " + unread.target() + " can't be told: " + unread.why() + ".");
        });
        return recorder.history().calls().stream().filter(this::picks).toList();
    }

    private boolean picks(CallRecord call) {
        CallFilter filter = filters.get(call.target());
        return filter != null && filter.test(call) && (call.head().write() || !writesOnly);
    }

    @Override
    public int count() {
        // Under the history's lock, no call moves from kept to dropped between the two counts.
        synchronized (recorder.history()) {
            return calls().size() + dropped();
        }
    }

    private int dropped() {
        if (writesOnly && cut()) {
            throw new IllegalStateException(
                    "The " + name
                            + " calls can't be counted: the history was cut, and knows only the operations of the calls that it dropped. Narrow with calls(...) instead.");
        }
        int dropped = 0;
        for (Map.Entry<String, CallFilter> target : filters.entrySet()) {
            for (Map.Entry<String, Integer> count :
                    recorder.history().droppedCalls(target.getKey()).entrySet()) {
                dropped += target.getValue().covers(count.getKey()) ? count.getValue() : 0;
            }
        }
        return dropped;
    }

    @Override
    public boolean cut() {
        return filters.keySet().stream()
                .anyMatch(target -> !recorder.history().droppedCalls(target).isEmpty());
    }

    @Override
    public Traffic assertSameHeader(String header) {
        String expected = "the same " + header + " header";
        List<CallRecord> calls = comparable(expected);
        for (int i = 0; i < calls.size(); i++) {
            Optional<String> value = calls.get(i).header(header);
            if (value.isEmpty()) {
                throw failure(expected, "call " + (i + 1) + " of " + calls.size() + " has none");
            }
            if (!value.equals(calls.get(0).header(header))) {
                throw failure(
                        expected,
                        "call 1 has '"
                                + Secrets.header(
                                        header, calls.get(0).header(header).orElse("")) + "' and call " + (i + 1)
                                + " has '" + Secrets.header(header, value.get()) + "'");
            }
        }
        return this;
    }

    @Override
    public Traffic assertSameBody() {
        String expected = "the same body";
        List<CallRecord> calls = comparable(expected);
        if (!calls.stream().allMatch(CallRecord::bodyRead)) {
            throw failure(
                    expected, "Aftermath doesn't read this protocol's bodies. Assert on what the server holds instead");
        }
        List<CallRecord> whole = calls.stream().filter(CallRecord::bodyWhole).toList();
        if (whole.size() < 2) {
            throw failure(
                    expected,
                    "only " + whole.size() + " of " + calls.size()
                            + " calls got to send a whole body. Use a fault that takes the whole request, such as respondsWith(status) or losesReply()");
        }
        CallRecord first = whole.get(0);
        for (CallRecord call : whole) {
            if (!call.fingerprint().equals(first.fingerprint())) {
                throw failure(
                        expected,
                        "call " + (calls.indexOf(call) + 1) + " differs from call " + (calls.indexOf(first) + 1)
                                + " (length:checksum " + call.fingerprint() + " and " + first.fingerprint()
                                + "). Compare them with calls().get(i).body()");
            }
        }
        return this;
    }

    @Override
    public Traffic assertGapsAtLeast(Duration gap) {
        String expected = "gaps of at least " + gap.toMillis() + " ms";
        List<CallRecord> calls = comparable(expected);
        for (int i = 1; i < calls.size(); i++) {
            CallRecord before = calls.get(i - 1);
            boolean ended = before.finished();
            Duration actual = Duration.between(
                    before.startedAt().plus(before.duration()), calls.get(i).startedAt());
            if (!ended || actual.isNegative()) {
                throw failure(
                        expected,
                        "call " + (i + 1) + " began while call " + i
                                + " was still open. A client that stops waiting, as @Timeout does, may leave its connection open; a read timeout closes it");
            }
            if (actual.compareTo(gap) < 0) {
                throw failure(
                        expected, "call " + (i + 1) + " began " + actual.toMillis() + " ms after call " + i + " ended");
            }
        }
        return this;
    }

    private List<CallRecord> comparable(String expected) {
        List<CallRecord> calls = records();
        if (cut()) {
            throw failure(
                    expected,
                    "the oldest calls were dropped to bound memory, so they can't be compared. Make fewer calls in this test");
        }
        if (calls.size() < 2) {
            throw failure(
                    expected,
                    "there " + (calls.isEmpty() ? "was no call" : "was only one call") + ", so nothing was retried");
        }
        return calls;
    }

    private AssertionError failure(String expected, String actual) {
        return new AssertionError("Expected " + expected + " in the calls to " + name + ", but " + actual + ".");
    }
}
