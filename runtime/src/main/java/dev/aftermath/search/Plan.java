package dev.aftermath.search;

import static java.util.stream.Collectors.joining;

import dev.aftermath.redact.Secrets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The faults of one trial. {@link #toString()} gives the text form that {@link #parse} reads. */
public record Plan(List<Step> steps) {
    public static final Plan NO_FAULTS = new Plan(List.of());

    private static final String NONE = "no faults";
    private static final Pattern STEP = Pattern.compile(
            "((?:[^\"]|\"(?:[^\"\\\\]++|\\\\.)*+\")+?) on (\\S+) (.+) #([1-9]\\d{0,8})(?: in run ([1-9]\\d{0,8}))?");
    private static final int MAX_STEP_LENGTH = 1000;

    public record Step(PlannedFault mishap, CallName call) {
        public Step {
            if (!mishap.fits(call)) {
                throw new IllegalArgumentException("'" + mishap + "' can't act on " + call
                        + ". exhausts-pool is the one action on a pool's ACQUIRE, and acts on nothing else.");
            }
        }

        @Override
        public String toString() {
            return mishap + " on " + call;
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
        List<Step> steps = Arrays.stream(line.split("(?<=(?:#|run )\\d{1,9})\\s*;\\s*"))
                .map(Plan::step)
                .toList();
        if (steps.stream().map(Step::call).distinct().count() < steps.size()) {
            throw new IllegalArgumentException("The plan '" + line + "' has two faults on one call. Keep one of them.");
        }
        return new Plan(steps);
    }

    private static Step step(String text) {
        Matcher step = STEP.matcher(text);
        if (text.length() > MAX_STEP_LENGTH || !step.matches()) {
            throw new IllegalArgumentException(
                    "Can't read the plan at '" + text + "'. Copy it from a finding, or write it as"
                            + " 'loses-reply on rest-client:payments POST /charges #1'.");
        }
        int run = step.group(5) == null ? 1 : Integer.parseInt(step.group(5));
        return new Step(
                PlannedFault.parse(step.group(1)),
                new CallName(
                        step.group(2), Secrets.declaredOperation(step.group(3)), run, Integer.parseInt(step.group(4))));
    }

    Plan and(Step step) {
        return new Plan(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    public int size() {
        return steps.size();
    }

    @Override
    public String toString() {
        return steps.isEmpty() ? NONE : steps.stream().map(Step::toString).collect(joining("; "));
    }
}
