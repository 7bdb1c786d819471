package dev.aftermath.fault;

/** The fault that picked a call, and what to do to it. The engine calls {@link ArmedFault#strike} once it has done that. */
public record Decision(ArmedFault fault, Action action) {}
