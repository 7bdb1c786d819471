package dev.aftermath.quarkus;

import dev.aftermath.quarkus.target.Cleanup;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;

/** Runs every library's clean-up. */
@Singleton
public class Cleanups {

    private final List<Cleanup> all;

    Cleanups(@All List<Cleanup> all) {
        this.all = all;
    }

    public void flushPools() {
        all.forEach(Cleanup::flushPools);
    }

    public void resetBreakers() {
        all.forEach(Cleanup::resetBreakers);
    }

    public void clearMemory() {
        all.forEach(Cleanup::clearMemory);
    }

    public void run() {
        flushPools();
        resetBreakers();
    }
}
