package dev.aftermath.quarkus;

import dev.aftermath.fault.Lifecycle;
import dev.aftermath.quarkus.target.Targets;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;

/** Makes beans of the core's plain classes. */
@Singleton
public class CoreBeans {

    @Produces
    @Singleton
    Targets targets() {
        return Targets.current();
    }

    @Produces
    @Singleton
    Lifecycle lifecycle(Cleanups cleanups) {
        return new Lifecycle(cleanups::run);
    }
}
