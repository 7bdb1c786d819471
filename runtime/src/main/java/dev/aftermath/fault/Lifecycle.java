package dev.aftermath.fault;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Keeps the faults of the running test, ends them with it, and has the guard judge them. */
public final class Lifecycle {

    // Outside a test nothing asks for verdicts, so only the latest ended faults are kept.
    private static final int ENDED_KEPT_OUTSIDE_TESTS = 1000;

    private final Runnable cleanup;
    private final Deque<FaultWindow> windows = new ArrayDeque<>();
    private final List<String> runningTests = new ArrayList<>();

    /** {@code cleanup} flushes pools and resets circuit breakers. */
    public Lifecycle(Runnable cleanup) {
        this.cleanup = cleanup;
    }

    /** Applies a fault. It is made inside this call, so that nothing is broken where the fault is refused. */
    public FaultWindow open(Function<Strikes, AppliedFault> fault) {
        return open(fault, FaultWindow::new);
    }

    interface WindowFactory<D extends AppliedFault, W extends FaultWindow> {
        W create(D applied, Strikes strikes, Runnable cleanup);
    }

    synchronized <D extends AppliedFault, W extends FaultWindow> W open(
            Function<Strikes, D> fault, WindowFactory<D, W> factory) {
        if (runningTests.size() > 1) {
            throw parallel(runningTests.get(0), runningTests.get(1));
        }
        Strikes strikes = new Strikes();
        W window = factory.create(fault.apply(strikes), strikes, cleanup);
        windows.add(window);
        if (runningTests.isEmpty() && windows.size() > ENDED_KEPT_OUTSIDE_TESTS) {
            windows.stream().filter(old -> !old.isOpen()).findFirst().ifPresent(windows::remove);
        }
        return window;
    }

    /** The faults since the last test ended, oldest first. */
    public synchronized List<FaultWindow> windows() {
        return List.copyOf(windows);
    }

    /** Tells whether this test is the only one running. */
    public synchronized boolean beginTest(String name) {
        if (!runningTests.isEmpty() && !windows.isEmpty()) {
            throw parallel(runningTests.get(0), name);
        }
        runningTests.add(name);
        return runningTests.size() == 1;
    }

    private static IllegalStateException parallel(String one, String other) {
        return new IllegalStateException("The tests " + one + " and " + other
                + " run at the same time in one application, so one would meet the other's faults."
                + " Mark the classes that apply faults with JUnit's @Isolated, or switch parallel execution off.");
    }

    /** Ends the test's faults, cleans up and gives the verdicts. It leaves all that to the last of several running tests. */
    public List<Verdict> endTest(String name) {
        synchronized (this) {
            if (!runningTests.contains(name) || runningTests.size() > 1) {
                runningTests.remove(name);
                return List.of();
            }
        }
        List<FaultWindow> applied = windows();
        try {
            List<Verdict> verdicts = new ArrayList<>(endAll());
            applied.forEach(window -> verdicts.add(window.verdict()));
            return verdicts;
        } finally {
            synchronized (this) {
                windows.clear();
                runningTests.remove(name);
            }
        }
    }

    /** Ends every open fault, newest first, and cleans up once. One that fails to end stops no other, and is in the result. */
    public List<Verdict> endAll() {
        List<FaultWindow> newestFirst = new ArrayList<>(windows());
        newestFirst.removeIf(window -> !window.isOpen());
        Collections.reverse(newestFirst);
        List<Verdict> failures = new ArrayList<>();
        for (FaultWindow window : newestFirst) {
            try {
                window.withoutCleanup().close();
            } catch (RuntimeException | AssertionError e) {
                failures.add(new Verdict(Verdict.Outcome.FAILED, String.valueOf(e.getMessage())));
            }
        }
        cleanup.run();
        return failures;
    }
}
