package dev.aftermath.trial;

import java.time.Instant;

/**
 * What the clock may skip to.
 *
 * @param own until when the timers that the trial's actors have set are worth firing
 * @param others until when all others are, such as those of jobs
 * @param quietSince when the trial last did anything. The longer ago that is, the further the clock jumps at once.
 */
record Horizon(Instant own, Instant others, Instant quietSince) {}
