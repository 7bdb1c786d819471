package dev.aftermath.history;

/** A run of calls that have ended, and that nobody has read yet. They are kept in arrays, which cost the collector nothing. */
final class EndedCalls {
    static final int CAPACITY = 250;

    final CallShape[] shapes = new CallShape[CAPACITY];
    final long[] digests = new long[CAPACITY];
    final CallRecord.ReplyHead[] replies = new CallRecord.ReplyHead[CAPACITY];

    final long[] starts = new long[CAPACITY];
    final long[] ends = new long[CAPACITY];

    int size;

    void add(CallShape shape, long digest, long start, long end, CallRecord.ReplyHead reply) {
        shapes[size] = shape;
        digests[size] = digest;
        starts[size] = start;
        ends[size] = end;
        replies[size++] = reply;
    }
}
