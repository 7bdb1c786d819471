package dev.aftermath.quarkus.internals;

import java.lang.reflect.Field;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** The triggers of Quarkus's scheduler that have been looked at. Each goes by the date of its last run. */
public final class SchedulerTriggers {
    private final Set<Object> triggers = ConcurrentHashMap.newKeySet();

    public void add(Object trigger) {
        triggers.add(trigger);
    }

    /** Makes each last run this much longer ago. */
    public void age(Duration time) {
        change(last -> last.minus(time));
    }

    /** A run that lies in the future, once the date is set right, would keep its job from running until then. */
    public void noneAfter(Instant now) {
        change(last -> last.toInstant().isAfter(now) ? now.atZone(last.getZone()) : last);
    }

    private void change(UnaryOperator<ZonedDateTime> change) {
        try {
            for (Object trigger : triggers) {
                Field field = trigger.getClass().getSuperclass().getDeclaredField("lastFireTime");
                field.setAccessible(true);
                if (field.get(trigger) instanceof ZonedDateTime last) {
                    field.set(trigger, change.apply(last));
                }
            }
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("This version of Quarkus's scheduler keeps its triggers otherwise.", failure);
        }
    }
}
