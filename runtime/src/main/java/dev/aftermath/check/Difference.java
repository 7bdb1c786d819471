package dev.aftermath.check;

import java.util.List;

/**
 * One way in which a state differs from the baseline.
 *
 * @param change the change by which to name the place
 * @param detail what is wrong, as a clause
 * @param places what {@code allowing(...)} must name to accept it
 */
record Difference(Type type, Change change, String detail, List<Long> entries, List<String> places) {

    enum Type {
        /** A write or a removal is missing. */
        MISSING,
        /** A record lacks an update, or one that is needed only for a while is still there. */
        UNFINISHED,
        /** More records were written or removed. */
        SURPLUS,
        /** A record holds another value. */
        WRONG
    }

    static Difference of(Type type, Change change, String detail, List<NetChange> records) {
        return new Difference(
                type,
                change,
                detail,
                records.stream().flatMap(record -> record.entries().stream()).toList(),
                List.of(change.place()));
    }

    boolean isShortfall() {
        return type == Type.MISSING || type == Type.UNFINISHED;
    }

    String target() {
        return change.effect().target();
    }
}
