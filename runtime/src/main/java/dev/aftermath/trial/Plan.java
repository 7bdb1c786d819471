package dev.aftermath.trial;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.aftermath.check.Attempt;
import dev.aftermath.check.Trace;
import dev.aftermath.history.CallName;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What happens in one trial. {@link #toString()} gives the text form that {@link #parse} reads. */
public record Plan(List<Step> steps) {

    public static final Plan NO_FAULTS = new Plan(List.of());

    private static final String NONE = "no faults";
    private static final Pattern STEP = Pattern.compile(
            "((?:[^\"]|\"(?:[^\"\\\\]++|\\\\.)*+\")+?) on (\\S+) (.+) #([1-9]\\d{0,8})(?: in run ([1-9]\\d{0,8})|( in background))?");
    private static final Pattern BETWEEN_STEPS =
            Pattern.compile("(?<=(?:#|run )\\d{1,9}|in background|repeats)\\s*;\\s*");
    private static final int MAX_STEP_LENGTH = 1000;

    public sealed interface Step {
        /** What it does, as a menu has it. */
        String action();

        /** What it does that to. */
        String subject();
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
        public String subject() {
            return call.toString();
        }

        @Override
        public String toString() {
            return fault + " on " + call;
        }
    }

    /** The caller never hears of its success, and asks again once the work is done. */
    public record Repeat() implements Step {
        public static final String WORD = "repeats";

        @Override
        public String action() {
            return WORD;
        }

        @Override
        public String subject() {
            return "the caller";
        }

        @Override
        public String toString() {
            return WORD;
        }
    }

    public Plan {
        steps = List.copyOf(steps);
    }

    /** Reads a text such as {@code loses-reply on rest-client:payments POST /charges #1}. Semicolons join several. */
    public static Plan parse(String text) {
        String line = text.strip().replaceAll("\\s*\\R\\s*", " ");
        if (line.equals(NONE)) {
            return NO_FAULTS;
        }
        List<Step> steps =
                Arrays.stream(BETWEEN_STEPS.split(line)).map(Plan::step).toList();
        if (steps.stream().map(Step::subject).distinct().count() < steps.size()) {
            throw new IllegalArgumentException("The plan '" + line + "' has two faults on one call. Keep one of them.");
        }
        return new Plan(steps);
    }

    private static Step step(String text) {
        if (text.equals(Repeat.WORD)) {
            return new Repeat();
        }
        Matcher step = STEP.matcher(text);
        if (text.length() > MAX_STEP_LENGTH || !step.matches()) {
            throw new IllegalArgumentException(
                    "Can't read the plan at '" + text + "'. Copy it from a finding, or write it as"
                            + " 'loses-reply on rest-client:payments POST /charges #1'.");
        }
        int run = step.group(6) != null
                ? CallName.BACKGROUND
                : step.group(5) == null ? 1 : Integer.parseInt(step.group(5));
        return new Inject(
                PlannedFault.parse(step.group(1)),
                new CallName(
                        step.group(2), Secrets.declaredOperation(step.group(3)), run, Integer.parseInt(step.group(4))));
    }

    public Plan and(Step step) {
        return new Plan(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public int size() {
        return steps.size();
    }

    public List<Inject> injections() {
        return steps.stream()
                .filter(Inject.class::isInstance)
                .map(Inject.class::cast)
                .toList();
    }

    public boolean repeats() {
        return steps.contains(new Repeat());
    }

    /** The steps that didn't take effect in a trial. */
    public List<Step> unstruckIn(Trace trace) {
        Set<CallName> struck = trace.attempts().stream()
                .filter(attempt -> attempt.fault() != null)
                .map(Attempt::name)
                .collect(toSet());
        return steps.stream()
                .filter(step -> step instanceof Inject inject
                        ? !struck.contains(inject.call())
                        : trace.events(TrialEvent.Unheard.class).isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return steps.isEmpty() ? NONE : steps.stream().map(Step::toString).collect(joining("; "));
    }
}
