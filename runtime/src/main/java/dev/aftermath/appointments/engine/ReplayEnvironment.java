package dev.aftermath.appointments.engine;

import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.Recorder;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What an engine gives a replay.
 *
 * @param synchronous whether all of a call is in the history once it has finished. On the wire, its strike may come later.
 * @param injectors of the targets that stand before the sandboxes
 * @param inContext wraps work on another thread in what the worker needs there, such as a request context
 */
public record ReplayEnvironment(
        String engine,
        boolean synchronous,
        Recorder recorder,
        Sandboxes sandboxes,
        Function<Service, Injector> injectors,
        UnaryOperator<Runnable> inContext) {}
