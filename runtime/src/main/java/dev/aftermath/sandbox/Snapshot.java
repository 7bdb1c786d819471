package dev.aftermath.sandbox;

import java.util.List;
import java.util.stream.Stream;

/** What a sandbox or a part of one held at some moment. */
@FunctionalInterface
public interface Snapshot {

    /** Puts that in the place of what it holds now. */
    void restore();

    static Snapshot of(Stream<Snapshot> parts) {
        List<Snapshot> taken = parts.toList();
        return () -> taken.forEach(Snapshot::restore);
    }
}
