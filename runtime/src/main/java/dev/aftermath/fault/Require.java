package dev.aftermath.fault;

import java.time.Duration;

/** Checks on the numbers that users give. */
public final class Require {

    private Require() {}

    public static void atLeast(long least, long value, String name) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value + ".");
        }
    }

    public static void delay(Duration value, String name) {
        if (value.isNegative() || value.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException(name + " must be between zero and a year, but is " + value + ".");
        }
    }
}
