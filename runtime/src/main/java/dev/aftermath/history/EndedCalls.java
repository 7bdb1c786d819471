package dev.aftermath.history;

import java.time.Instant;

/** A run of calls that have ended, and that nobody has read yet. They are kept in arrays, which cost the collector nothing. */
final class EndedCalls {
    static final int CAPACITY = 250;

    final CallShape[] shapes = new CallShape[CAPACITY];
    final long[] digests = new long[CAPACITY];
    final CallRecord.ReplyHead[] replies = new CallRecord.ReplyHead[CAPACITY];

    int size;

    private final long[] starts = new long[CAPACITY];
    private final long[] ends = new long[CAPACITY];

    void add(CallShape shape, long digest, Instant start, Instant end, CallRecord.ReplyHead reply) {
        shapes[size] = shape;
        digests[size] = digest;
        starts[size] = nanos(start);
        ends[size] = nanos(end);
        replies[size++] = reply;
    }

    private static long nanos(Instant time) {
        return time.getEpochSecond() * 1_000_000_000L + time.getNano();
    }

    Instant start(int index) {
        return Instant.EPOCH.plusNanos(starts[index]);
    }

    Instant end(int index) {
        return Instant.EPOCH.plusNanos(ends[index]);
    }
}
