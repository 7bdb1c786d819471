package dev.aftermath.quarkus.target;

import java.util.function.Supplier;

/** Reads the configuration with no property rewritten, not even one that an expression names. */
public final class AsWritten {
    private static final ThreadLocal<Boolean> ACTIVE = ThreadLocal.withInitial(() -> false);

    private AsWritten() {}

    public static <T> T read(Supplier<T> reading) {
        boolean before = ACTIVE.get();
        ACTIVE.set(true);
        try {
            return reading.get();
        } finally {
            ACTIVE.set(before);
        }
    }

    static boolean isActive() {
        return ACTIVE.get();
    }
}
