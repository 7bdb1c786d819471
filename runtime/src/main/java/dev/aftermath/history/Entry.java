package dev.aftermath.history;

/** An event at its place in a history. Sequence numbers start at 1. */
public record Entry(long seq, long tick, Event event) {}
