package dev.aftermath.search;

import dev.aftermath.Claim;
import java.util.function.Function;

/** Real explorations of small applications, for the tests of their reports. */
public final class SampleOutcomes {

    private SampleOutcomes() {}

    /** A checkout that sends no key, so that its caller's retry may charge twice. */
    public static Outcome doubleCharge() {
        return explore(app -> app.send("POST", "/charges", null) ? Claim.SUCCEEDED : Claim.UNKNOWN);
    }

    public static Outcome failingWithNoFault() {
        return explore(app -> app.get("/stock") ? Claim.FAILED : Claim.UNKNOWN);
    }

    private static Outcome explore(Function<Model, Claim> operation) {
        return new Model(operation, 1)
                .explore(Model.scope(2, 100, Scope.Shard.ALL, "resets", "responds-with:503", "loses-reply", "repeats"));
    }
}
