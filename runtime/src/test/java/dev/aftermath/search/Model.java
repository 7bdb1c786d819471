package dev.aftermath.search;

import dev.aftermath.Claim;
import dev.aftermath.check.Histories;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** An application in memory, whose calls meet the real matcher. A faulted call fails with 503. */
final class Model implements TrialRunner {
    static final Rules STRICT = new Rules(Set.of(), List.of(), Set.of());

    final List<Plan> plans = new ArrayList<>();
    private final Recorder recorder = new Recorder(Histories.empty());
    private final Injector injector = new Injector("shop", recorder, Set.of());
    private final Function<Model, Claim> operation;

    Model(Function<Model, Claim> operation) {
        this.operation = operation;
    }

    static Scope scope(int depth, int maxTrials, Scope.Shard shard, String... menu) {
        return new Scope(depth, maxTrials, Menu.of(menu), any -> true, shard, null);
    }

    Outcome explore(Scope scope) {
        return Search.explore(scope, STRICT, this, (trials, plan, findings) -> plans.add(plan));
    }

    /** Whether the call went through. */
    boolean get(String path) {
        CallRecord call =
                recorder.history().begin("shop", new RequestHead("GET", path, "GET " + path, false, Headers.NONE, 0));
        Decision decision = injector.decide(call);
        if (decision != null) {
            decision.fault().strike(call);
        }
        call.clientAnswered(new CallRecord.ReplyHead(decision == null ? 200 : 503, Headers.NONE));
        call.finish();
        return decision == null;
    }

    void breaks() {
        recorder.history().append(new TrialEvent.Broke("operation", "It broke.", null));
    }

    @Override
    public Trace run(Plan plan, Judge judge) {
        recorder.switchTo(Histories.empty());
        ArmedPlan armed = ArmedPlan.arm(plan, Ids.trial(1), recorder.history(), List.of(injector));
        armed.beginRun();
        armed.claim(operation.apply(this));
        return new Trace(recorder.history().entries(), target -> true, call -> false);
    }
}
