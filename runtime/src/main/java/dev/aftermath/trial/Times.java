package dev.aftermath.trial;

/** The earlier and the later of two times, or the shorter and the longer. */
final class Times {
    private Times() {}

    static <T extends Comparable<? super T>> T min(T one, T other) {
        return one.compareTo(other) <= 0 ? one : other;
    }

    static <T extends Comparable<? super T>> T max(T one, T other) {
        return one.compareTo(other) >= 0 ? one : other;
    }
}
