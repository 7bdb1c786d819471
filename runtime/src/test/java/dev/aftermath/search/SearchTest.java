package dev.aftermath.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.redact.TrialIds;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static final int ANY = Integer.MAX_VALUE;
    private static final Scope TWO_FAULTS = Model.scope(ANY, ANY, Scope.Shard.ALL, "resets", "responds-with:503");

    /** A program whose next call depends on the outcome of the last. */
    private record Program(String path, Program ifPassed, Program ifFailed) {
        static Program random(Random random, int height) {
            return new Program(
                    "/" + (char) ('a' + random.nextInt(3)), maybe(random, height - 1), maybe(random, height - 1));
        }

        private static Program maybe(Random random, int height) {
            return height == 0 || random.nextInt(4) == 0 ? null : random(random, height);
        }

        Claim run(Model model) {
            Program next = model.get(path) ? ifPassed : ifFailed;
            return next == null ? Claim.SUCCEEDED : next.run(model);
        }

        /** Its paths with at most so many failures, each of which comes in two kinds. */
        static int executions(Program program, int faults) {
            return program == null
                    ? 1
                    : executions(program.ifPassed, faults)
                            + (faults == 0 ? 0 : 2 * executions(program.ifFailed, faults - 1));
        }
    }

    @Test
    void triesEveryExecutionOfARandomProgramOnceAndTheSmallestFirst() {
        Random random = new Random(5);
        for (int i = 0; i < 60; i++) {
            Program program = Program.random(random, 5);
            int depth = 1 + random.nextInt(4);
            Model model = new Model(program::run);

            Outcome outcome = model.explore(Model.scope(depth, ANY, Scope.Shard.ALL, "resets", "responds-with:503"));

            assertThat(outcome.gaps()).isEmpty();
            assertThat(outcome.trials()).isEqualTo(Program.executions(program, depth));
            assertThat(model.plans).doesNotHaveDuplicates().isSortedAccordingTo(Comparator.comparing(Plan::size));
            assertThat(outcome.deeper()).isEqualTo(Program.executions(program, ANY) > outcome.trials());
        }
    }

    private static Function<Model, Claim> inAnyOrder(long seed) {
        Random random = new Random(seed);
        return model -> {
            List<String> paths = new ArrayList<>(List.of("/a", "/b", "/c"));
            Collections.shuffle(paths, random);
            paths.forEach(model::get);
            return Claim.SUCCEEDED;
        };
    }

    private static List<Set<Plan.Step>> asSets(List<Plan> plans) {
        return plans.stream().map(plan -> Set.copyOf(plan.steps())).toList();
    }

    @Test
    void callsThatRaceAreStillCoveredExactly() {
        Model model = new Model(inAnyOrder(1));

        assertThat(model.explore(TWO_FAULTS).trials()).isEqualTo(27);
        assertThat(asSets(model.plans)).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void shardsShareOutThePlansThoughEachSeesAnotherOrder(int firstIndex) {
        List<Plan> all = new ArrayList<>();
        for (int index = firstIndex; index < firstIndex + 3; index++) {
            Model model = new Model(inAnyOrder(index));
            model.explore(Model.scope(ANY, ANY, new Scope.Shard(index, 3), "resets", "responds-with:503"));
            assertThat(model.plans).isNotEmpty();
            all.addAll(model.plans);
        }

        assertThat(asSets(all)).hasSize(26).doesNotHaveDuplicates();
    }

    @Test
    void aBudgetThatIsJustEnoughIsCompleteAndOneLessIsNot() {
        assertThat(new Model(inAnyOrder(1))
                        .explore(Model.scope(ANY, 8, Scope.Shard.ALL, "resets"))
                        .safe())
                .isTrue();

        Outcome cut = new Model(inAnyOrder(1)).explore(Model.scope(ANY, 7, Scope.Shard.ALL, "resets"));

        assertThat(cut.trials()).isEqualTo(7);
        assertThat(cut.gaps())
                .containsExactly("The budget of 7 trials ran out among the plans of depth 3. Raise maxTrials(...),"
                        + " or narrow the search with depth(...), menu(...), targets(...) or shard(...).");
    }

    @Test
    void idsInAPathWithNoTemplateDoNotChangeACallsName() {
        AtomicInteger id = new AtomicInteger();
        Model model = new Model(
                app -> app.get("/v2/orders/o-" + id.incrementAndGet() + "/lines") ? Claim.SUCCEEDED : Claim.UNKNOWN);

        assertThat(model.explore(TWO_FAULTS).safe()).isTrue();
        assertThat(model.plans.get(0)).hasToString("resets on shop GET /v2/orders/{id}/lines #1");
    }

    @Test
    void aCallWithNoActorIsExploredOnlyIfItIsAboutThisTrial() {
        Model model = new Model(app -> {
            app.getInBackground("/poll");
            app.getInBackground("/old/" + TrialIds.of(2));
            app.getInBackground("/new/" + app.trialId());
            return Claim.SUCCEEDED;
        });

        model.explore(TWO_FAULTS);

        assertThat(model.plans).hasSize(2).allMatch(plan -> plan.toString().endsWith("GET /new/{id} #1 in background"));
    }

    private static Function<Model, Claim> breaksWhenBFails(BooleanSupplier thisTime) {
        return model -> {
            model.get("/a");
            if (!model.get("/b") && thisTime.getAsBoolean()) {
                throw new IllegalStateException("It broke");
            }
            return Claim.SUCCEEDED;
        };
    }

    @Test
    void oneCauseIsReportedOnceAndReducedEvenWhereItsSmallestPlanIsInAnotherShard() {
        List<ConfirmedFinding> findings = IntStream.range(0, 4)
                .mapToObj(index -> new Model(breaksWhenBFails(() -> true))
                        .explore(
                                Model.scope(2, ANY, new Scope.Shard(index, 4), "resets", "closes", "responds-with:503"))
                        .findings())
                .peek(ofShard -> assertThat(ofShard).hasSizeLessThan(2))
                .flatMap(List::stream)
                .toList();

        // Only three plans have a single fault on /b, so at least one shard got there by reducing.
        assertThat(findings)
                .hasSize(4)
                .allMatch(finding ->
                        finding.plan().size() == 1 && finding.plan().toString().endsWith("GET /b #1"));
    }

    @Test
    void whatDoesNotRepeatIsFlaky() {
        AtomicBoolean once = new AtomicBoolean(true);

        Outcome outcome = new Model(breaksWhenBFails(() -> once.getAndSet(false))).explore(TWO_FAULTS);

        assertThat(outcome.findings())
                .singleElement()
                .hasToString("flaky check_failed at shop under 'resets on shop GET /b #1'");
        assertThat(outcome.safe()).isFalse();
    }

    @Test
    void aWriteThatStaysAwayLeavesAGapAndACachedReadDoesNot() {
        Function<String, Outcome> fadingAway = method -> {
            AtomicInteger runs = new AtomicInteger();
            return new Model(app -> (runs.incrementAndGet() > 4 || app.sendWithoutEffect(method, "/rates"))
                                    && app.send("PUT", "/items", "key")
                            ? Claim.SUCCEEDED
                            : Claim.UNKNOWN)
                    .explore(Model.scope(1, ANY, Scope.Shard.ALL, "resets"));
        };

        assertThat(fadingAway.apply("PUT").gaps())
                .containsExactly("A planned fault didn't strike: resets on shop PUT /rates #1."
                        + " That call didn't come again. Give each trial the same start in beforeEach(...).");
        Outcome cached = fadingAway.apply("GET");
        assertThat(cached.safe()).isTrue();
        assertThat(cached.fleeting()).containsExactly("shop GET /rates");
        assertThat(cached.grid().values()).extracting(Outcome.Cell::struck).containsExactly(false, true);
    }

    @Test
    void aSearchThatIsStoppedKeepsItsFindingsAndShowsOnlyThePlansThatItJudged() {
        Thread explorer = Thread.currentThread();
        Outcome outcome = new Model(model -> {
                    if (!model.get("/a")) {
                        throw new IllegalStateException("It broke");
                    } else if (!model.get("/b")) {
                        explorer.interrupt();
                        // Until the watchdog gives up on this thread.
                        LockSupport.park();
                    }
                    return Claim.SUCCEEDED;
                })
                .explore(TWO_FAULTS);

        assertThat(Thread.interrupted()).isTrue();

        assertThat(outcome.gaps()).containsExactly("It was stopped before every plan was tried.");
        assertThat(outcome.findings()).hasSize(1);
        assertThat(outcome.trials()).isEqualTo(3);
        assertThat(outcome.grid()).hasSize(2);
    }
}
