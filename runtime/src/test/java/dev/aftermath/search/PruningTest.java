package dev.aftermath.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pruning must lose no finding of the exhaustive search, on applications that are put together at random. */
class PruningTest {

    private static final int APPLICATIONS = 120;

    /** What a step does when its call has failed for good. */
    private enum Reaction {
        GIVES_UP,
        REFUSES,
        SWALLOWS,
        FALLS_BACK,
        COMPENSATES,
        LOOKS_FIRST
    }

    private record Step(String method, String path, boolean keyed, int times, int retries, Reaction reaction) {

        static Step random(Random random, int place) {
            Reaction reaction = random.nextBoolean()
                    ? Reaction.GIVES_UP
                    : List.of(Reaction.values()).get(random.nextInt(Reaction.values().length));
            return new Step(
                    random.nextInt(4) == 0 ? "GET" : "POST",
                    "/" + (char) ('a' + place),
                    random.nextInt(8) > 0,
                    1 + random.nextInt(5) / 4,
                    random.nextInt(3) / 2,
                    reaction);
        }

        boolean call(Model app, String to, int turn) {
            return IntStream.rangeClosed(0, retries)
                    .anyMatch(attempt -> app.send(method, to, keyed ? app.trialId() + to + turn : null));
        }
    }

    private static Claim run(List<Step> steps, Model app) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            for (int turn = 0; turn < step.times(); turn++) {
                if (step.call(app, step.path(), turn)) {
                    continue;
                }
                Claim claim = switch (step.reaction()) {
                    case GIVES_UP -> Claim.UNKNOWN;
                    case REFUSES -> Claim.FAILED;
                    case SWALLOWS -> null;
                    case FALLS_BACK -> step.call(app, "/spare", turn) ? null : Claim.UNKNOWN;
                    case LOOKS_FIRST ->
                        app.get("/look") || step.call(app, step.path(), turn + 10) ? Claim.UNKNOWN : Claim.FAILED;
                    case COMPENSATES ->
                        steps.subList(0, i + 1).stream()
                                        .allMatch(done -> app.send("DELETE", done.path() + "?all", null))
                                ? Claim.FAILED
                                : Claim.UNKNOWN;
                };
                if (claim != null) {
                    return claim;
                }
            }
        }
        return Claim.SUCCEEDED;
    }

    private static Outcome explore(List<Step> steps, boolean prunes) {
        FaultCatalog menu = FaultCatalog.of("resets", "responds-with:503", "loses-reply", "repeats");
        return new Model(app -> run(steps, app), 1)
                .explore(new Scope(2, Integer.MAX_VALUE, menu, any -> true, Scope.Shard.ALL, null, prunes));
    }

    @Test
    void losesNoFinding() {
        Random random = new Random(16);
        int buggy = 0;
        int needingTwoFaults = 0;
        for (int i = 0; i < APPLICATIONS; i++) {
            List<Step> steps = IntStream.range(0, 1 + random.nextInt(3))
                    .mapToObj(place -> Step.random(random, place))
                    .toList();
            Outcome all = explore(steps, false);
            Outcome pruned = explore(steps, true);

            assertThat(pruned.findings())
                    .as("%s", steps)
                    .map(ConfirmedFinding::toString)
                    .isEqualTo(all.findings().stream()
                            .map(ConfirmedFinding::toString)
                            .toList());
            assertThat(pruned.trials() + pruned.skipped()).isEqualTo(all.trials());
            buggy += all.safe() ? 0 : 1;
            needingTwoFaults +=
                    all.findings().stream().anyMatch(finding -> finding.plan().size() == 2) ? 1 : 0;
        }
        assertThat(buggy).isBetween(APPLICATIONS / 4, APPLICATIONS * 3 / 4);
        assertThat(needingTwoFaults).isGreaterThan(APPLICATIONS / 10);
    }

    @Test
    void trialsGrowInStepWithTheCalls() {
        IntUnaryOperator trials =
                calls -> explore(List.of(new Step("POST", "/a", true, calls, 0, Reaction.GIVES_UP)), true)
                        .trials();

        assertThat(trials.applyAsInt(20)).isLessThanOrEqualTo(12 * trials.applyAsInt(2));
    }

    /** The three programs whose counts the Filibuster paper gives (SoCC 2021, table 1). */
    @Test
    void thePublishedCountsAndThePrunedOnes() {
        List<Function<Model, Boolean>> programs = List.of(
                app -> app.get("/a") && app.get("/b"),
                app -> {
                    app.get("/a");
                    return app.get("/b");
                },
                app -> IntStream.range(0, 2).anyMatch(attempt -> app.get("/a")));

        assertThat(programs).map(program -> trialsOf(program, false)).containsExactly(9, 25, 21);
        assertThat(programs).map(program -> trialsOf(program, true)).containsExactly(9, 13, 9);
    }

    private static int trialsOf(Function<Model, Boolean> program, boolean prunes) {
        FaultCatalog menu = FaultCatalog.of("resets", "closes", "responds-with:500", "responds-with:503");
        return new Model(app -> program.apply(app) ? Claim.SUCCEEDED : Claim.UNKNOWN)
                .explore(new Scope(
                        Integer.MAX_VALUE, Integer.MAX_VALUE, menu, any -> true, Scope.Shard.ALL, null, prunes))
                .trials();
    }
}
