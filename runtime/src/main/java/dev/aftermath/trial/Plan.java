package dev.aftermath.trial;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallName;
import dev.aftermath.history.Gate;
import dev.aftermath.history.TrialEvent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What happens in one trial. {@link #toString()} gives the text form that {@link #parse} reads. */
public record Plan(List<Step> steps) {

    public static final Plan NO_FAULTS = new Plan(List.of());

    /** Its {@code toString()} is its text form. */
    public sealed interface Step {
        /** Whether the application dies in it. */
        default boolean crashes() {
            return this instanceof Crash || this == AfterClaim.CRASHES;
        }

        /** What it does, as a menu has it. */
        String action();

        /** The call that it waits for, unless it needs none. */
        default Optional<CallName> place() {
            return Optional.empty();
        }

        /** What it does that to. */
        default String subject() {
            return place().map(CallName::toString).orElse("the caller");
        }

        /** The first word of its action. */
        default String word() {
            return action().split("[: ]", 2)[0];
        }
    }

    /** A fault on one call. */
    public record Inject(PlannedFault fault, CallName call) implements Step {

        public Inject {
            if (!fault.fits(call)) {
                throw new IllegalArgumentException("'" + fault + "' can't act on " + call
                        + ". exhausts-pool is the one action on a pool's ACQUIRE, and acts on nothing else.");
            }
        }

        @Override
        public String action() {
            return fault.toString();
        }

        @Override
        public Optional<CallName> place() {
            return Optional.of(call);
        }

        @Override
        public String toString() {
            return fault + " on " + call;
        }
    }

    /** A step that holds a call or its reply, and lets something else happen first. */
    public sealed interface Switch extends Step {

        CallName call();

        Gate.Stage stage();

        @Override
        default Optional<CallName> place() {
            return Optional.of(call());
        }
    }

    /** Somebody else runs, until it ends or waits for the one that is held. */
    public record Race(Rival rival, CallName call, Gate.Stage stage) implements Switch {

        @Override
        public String action() {
            return rival + PlanText.of(stage);
        }

        @Override
        public String toString() {
            return action() + " on " + call;
        }
    }

    /** The application dies, and starts again. */
    public record Crash(CallName call, Gate.Stage stage) implements Switch {

        @Override
        public String action() {
            return AfterClaim.CRASHES + PlanText.of(stage);
        }

        @Override
        public String toString() {
            return action() + " on " + call;
        }
    }

    /** What happens once the caller has been told of its success. */
    public enum AfterClaim implements Step {
        /** The caller never hears of it, and asks again once the work is done. */
        REPEATS,
        /** Each record that was consumed comes again, and so does each webhook. */
        REDELIVERS,
        /** The webhooks come last to first. */
        REORDERS,
        /** The application dies at once, and starts again. */
        CRASHES;

        @Override
        public String action() {
            return name().toLowerCase(Locale.ROOT);
        }

        @Override
        public String toString() {
            return action();
        }
    }

    public Plan {
        steps = List.copyOf(steps);
    }

    /** Reads a text such as {@code loses-reply on rest-client:payments POST /charges #1}. Semicolons join several. */
    public static Plan parse(String text) {
        return PlanText.read(text);
    }

    public Plan and(Step step) {
        return new Plan(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public int size() {
        return steps.size();
    }

    public List<Inject> injections() {
        return stepsOf(Inject.class);
    }

    <S extends Step> List<S> stepsOf(Class<S> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public boolean has(Step step) {
        return steps.contains(step);
    }

    /** A plan has one at most. */
    public Optional<Race> race() {
        return stepsOf(Race.class).stream().findFirst();
    }

    /** The second caller, where the plan has one. */
    Optional<Rival> secondCaller() {
        return race().map(Race::rival).filter(Rival::isCaller);
    }

    public boolean crashes() {
        return steps.stream().anyMatch(Step::crashes);
    }

    /** The steps that didn't take effect in a trial. */
    public List<Step> unstruckIn(Trace trace) {
        Set<CallName> struck = trace.attempts().stream()
                .filter(attempt -> attempt.fault() != null)
                .map(Attempt::name)
                .collect(toSet());
        Set<String> taken = trace.events(TrialEvent.Taken.class).stream()
                .map(TrialEvent.Taken::action)
                .collect(toSet());
        return steps.stream()
                .filter(step -> step instanceof Inject inject
                        ? !struck.contains(inject.call())
                        : !taken.contains(step.action()))
                .toList();
    }

    @Override
    public String toString() {
        return steps.isEmpty()
                ? PlanText.NONE
                : steps.stream().map(Step::toString).collect(joining("; "));
    }
}
