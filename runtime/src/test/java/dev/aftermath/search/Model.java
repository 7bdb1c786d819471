package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Histories;
import dev.aftermath.check.Rules;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.history.Actor;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Headers;
import dev.aftermath.history.Recorder;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.trial.Activity;
import dev.aftermath.trial.Application;
import dev.aftermath.trial.Plan;
import dev.aftermath.trial.TrialSettings;
import dev.aftermath.trial.Trials;
import dev.aftermath.trial.UnseenActivity;
import dev.aftermath.trial.Watchdog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** An application in memory, whose calls meet the real matcher, trials and checks. A faulted call fails with 503. */
final class Model implements Application {

    final List<Plan> plans = new ArrayList<>();

    private final Recorder recorder = new Recorder(Histories.empty());
    private final Injector injector = new Injector("shop", recorder, Set.of());
    private final HttpProtocol http = new HttpProtocol(List.of());
    private final Function<Model, Claim> operation;
    private final int callerRetries;
    private boolean acknowledges = true;
    private volatile Actor actor;
    private volatile String trialId;

    Model(Function<Model, Claim> operation) {
        this(operation, 0);
    }

    Model(Function<Model, Claim> operation, int callerRetries) {
        this.operation = operation;
        this.callerRetries = callerRetries;
    }

    static Scope scope(int depth, int maxTrials, Scope.Shard shard, String... menu) {
        return new Scope(depth, maxTrials, FaultCatalog.of(menu), any -> true, shard, null, false);
    }

    Outcome explore(Scope scope) {
        Duration minute = Duration.ofMinutes(1);
        TrialSettings settings = new TrialSettings(
                callerRetries,
                Duration.ZERO,
                Duration.ZERO,
                Duration.ZERO,
                false,
                false,
                minute,
                minute.multipliedBy(10),
                null,
                call -> false,
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                Rules.STRICT,
                false);
        try (Trials trials = new Trials(this, settings, trial -> operation.apply(this))) {
            return Search.explore(scope, trials, (tried, total, plan, findings) -> plans.add(plan));
        }
    }

    String trialId() {
        return trialId;
    }

    /** Whether the call went through. */
    boolean get(String path) {
        return send("GET", path, null);
    }

    /** The upstream takes every request that reaches it, and a key is its idempotency key. */
    boolean send(String method, String path, String key) {
        Headers headers = key == null ? Headers.NONE : Headers.of(Map.of("Idempotency-Key", key));
        CallRecord call = recorder.history().begin("shop", http.describe(method, path, "", headers, 0));
        Decision decision = injector.decide(call);
        if (acknowledges && (decision == null || decision.action() == Action.Delivery.LOSES_REPLY)) {
            call.markReachedUpstream();
            call.upstreamAnswered(new CallRecord.ReplyHead(200, Headers.NONE));
        }
        if (decision != null) {
            decision.fault().strike(call);
        }
        call.clientAnswered(new CallRecord.ReplyHead(decision == null ? 200 : 503, Headers.NONE));
        call.finish();
        return decision == null;
    }

    /** The upstream answers it, and changes nothing. */
    boolean sendWithoutEffect(String method, String path) {
        acknowledges = false;
        boolean passed = send(method, path, null);
        acknowledges = true;
        return passed;
    }

    /** Makes a call as a thread of the application's own would, with no actor. */
    boolean getInBackground(String path) {
        Actor caller = actor;
        actor = null;
        boolean passed = get(path);
        actor = caller;
        return passed;
    }

    @Override
    public Recorder recorder() {
        return recorder;
    }

    @Override
    public CallSemantics semantics(String target) {
        return http.semantics();
    }

    @Override
    public Runnable observe(Planner planner, Predicate<CallRecord> readOnly) {
        injector.planner(planner);
        return () -> injector.planner(null);
    }

    @Override
    public Optional<String> refusal() {
        return Optional.empty();
    }

    @Override
    public void follow(String trial) {
        trialId = trial;
    }

    @Override
    public Watchdog.Task asActor(Actor next, Watchdog.Task task) {
        actor = next;
        return task;
    }

    @Override
    public Actor actorAt(int clientPort) {
        return actor;
    }

    @Override
    public Optional<String> whyImpossible(Plan.Inject step) {
        return Optional.empty();
    }

    @Override
    public List<Entry> withInferredEffects(List<Entry> history) {
        return http.semantics().withInferredEffects("shop", history);
    }

    @Override
    public boolean hasWorkLeft(Duration within) {
        return false;
    }

    @Override
    public void catchUp() {}

    @Override
    public void age(List<RecordChange> records, Duration time) {}

    @Override
    public Activity activity() {
        return new UnseenActivity() {
            @Override
            public boolean hasMovableClock() {
                return true;
            }
        };
    }

    @Override
    public void emptySandboxes() {}

    @Override
    public void resetBreakers() {}

    @Override
    public void flushPools() {}

    @Override
    public void kill() {}

    @Override
    public void restart() {}
}
