package dev.aftermath.history;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;

/** Points to the history that proxies and sandboxes write to now. A call stays in the history where it began. */
public final class Recorder {

    private final AtomicReference<History> current;

    public Recorder(History first) {
        current = new AtomicReference<>(first);
    }

    public History history() {
        return requireNonNull(current.get());
    }

    /** Records to {@code next} from now on, and returns the history that it replaces. */
    public History switchTo(History next) {
        return requireNonNull(current.getAndSet(next));
    }
}
