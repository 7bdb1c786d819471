package dev.aftermath.quarkus;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Effects;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.arc.Unremovable;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Produces;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives out {@link Effects}, and has the stores read during the tests that can reach one. Other tests run as without Aftermath. */
@Singleton
public class EffectsDemand {

    private final Observation observation;
    private final Effects effects;
    private final Set<Class<?>> holders = new HashSet<>();
    private @Nullable Class<?> test;
    private @Nullable Runnable stop;

    @Inject
    EffectsDemand(Targets targets, Sandboxes sandboxes, Observation observation, Instance<ObjectMapper> json) {
        this(
                observation,
                new ObservedEffects(
                        targets, sandboxes, observation, () -> json.isResolvable() ? json.get() : new ObjectMapper()));
    }

    public EffectsDemand(Observation observation, Effects effects) {
        this.observation = observation;
        this.effects = effects;
    }

    @Produces
    @Dependent
    @Unremovable
    Effects effects(InjectionPoint point) {
        Bean<?> holder = point.getBean();
        return effectsFor(
                holder != null && TestRun.isTest(holder.getBeanClass()) ? holder.getBeanClass() : Object.class);
    }

    /** For a test class that holds them. */
    public synchronized Effects effectsFor(Class<?> holder) {
        holders.add(holder);
        update();
        return effects;
    }

    public synchronized void beforeTest(@Observes TestRun.Started started) {
        test = started.testClass();
        update();
    }

    /** One that any other bean holds may be used by every test. */
    private void update() {
        boolean wanted = test == null
                || TestParameters.takes(test, Effects.class)
                || Stream.<Class<?>>iterate(test, Objects::nonNull, Class::getEnclosingClass)
                        .anyMatch(type -> holders.stream().anyMatch(holder -> holder.isAssignableFrom(type)));
        if (wanted && stop == null) {
            stop = observation.start();
        } else if (!wanted && stop != null) {
            stop.run();
            stop = null;
        }
    }
}
