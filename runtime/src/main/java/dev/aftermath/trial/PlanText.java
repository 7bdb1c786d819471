package dev.aftermath.trial;

import dev.aftermath.history.CallName;
import dev.aftermath.history.Gate;
import dev.aftermath.history.Party;
import dev.aftermath.history.RunId;
import dev.aftermath.redact.Secrets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text form of a plan. */
final class PlanText {

    static final String NONE = "no faults";

    private static final String AT_REPLY = " at:reply";
    private static final String NUMBER = "([1-9]\\d{0,8})";
    private static final Pattern STEP = Pattern.compile("((?:[^\"]|\"(?:[^\"\\\\]++|\\\\.)*+\")+?) on (\\S+) (.+) #"
            + NUMBER + "(?:( by the second caller)?(?: in run " + NUMBER + ")?| in webhook " + NUMBER
            + "|( in background))");
    private static final Pattern BETWEEN_STEPS = Pattern.compile(
            "(?<=(?:#|run |webhook )\\d{1,9}|in background|second caller|repeats|redelivers|reorders|crashes)\\s*;\\s*");
    private static final int MAX_STEP_LENGTH = 1000;

    private PlanText() {}

    static String of(Gate.Stage stage) {
        return stage == Gate.Stage.REPLY ? AT_REPLY : "";
    }

    static Plan read(String text) {
        String line = text.strip().replaceAll("\\s*\\R\\s*", " ");
        if (line.equals(NONE)) {
            return Plan.NO_FAULTS;
        }
        Plan plan = new Plan(
                Arrays.stream(BETWEEN_STEPS.split(line)).map(PlanText::step).toList());
        if (plan.steps().stream()
                        .map(step -> step.place().map(CallName::toString).orElse(step.action()))
                        .distinct()
                        .count()
                < plan.size()) {
            throw new IllegalArgumentException("The plan '" + line + "' has two faults on one call. Keep one of them.");
        }
        if (plan.steps().stream()
                        .filter(step -> step instanceof Plan.Switch || step == Plan.AfterClaim.CRASHES)
                        .count()
                > 1) {
            throw new IllegalArgumentException(
                    "The plan '" + line + "' has more than one race or crash. Keep one of them.");
        }
        return plan;
    }

    private static Plan.Step step(String text) {
        for (Plan.AfterClaim step : Plan.AfterClaim.values()) {
            if (text.equals(step.action())) {
                return step;
            }
        }
        Matcher step = STEP.matcher(text);
        if (text.length() > MAX_STEP_LENGTH || !step.matches()) {
            throw new IllegalArgumentException(
                    "Can't read the plan at '" + text + "'. Copy it from a finding, or write it as"
                            + " 'loses-reply on rest-client:payments POST /charges #1'.");
        }
        return step(
                step.group(1),
                new CallName(
                        step.group(2),
                        Secrets.declaredOperation(step.group(3)),
                        run(step),
                        Integer.parseInt(step.group(4))));
    }

    private static RunId run(Matcher step) {
        if (step.group(8) != null) {
            return RunId.BACKGROUND;
        }
        if (step.group(7) != null) {
            return new RunId(Party.WEBHOOK, Integer.parseInt(step.group(7)));
        }
        return new RunId(
                step.group(5) == null ? Party.CALLER : Party.SECOND_CALLER,
                step.group(6) == null ? 1 : Integer.parseInt(step.group(6)));
    }

    private static Plan.Step step(String action, CallName call) {
        Gate.Stage stage = action.endsWith(AT_REPLY) ? Gate.Stage.REPLY : Gate.Stage.REQUEST;
        String words = action.substring(0, action.length() - of(stage).length());
        if (words.startsWith(Rival.RACES + ":")) {
            return new Plan.Race(Rival.named(words.substring(Rival.RACES.length() + 1)), call, stage);
        }
        if (words.equals(Plan.AfterClaim.CRASHES.action())) {
            return new Plan.Crash(call, stage);
        }
        return switch (words) {
            case Rival.OVERLAPS -> new Plan.Race(Rival.SAME_REQUEST, call, stage);
            case Rival.RACES -> new Plan.Race(Rival.FRESH_ID, call, stage);
            default -> new Plan.Inject(PlannedFault.parse(action), call);
        };
    }
}
