package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/**
 * A broken rule.
 *
 * @param witness the entries of the timeline that show it, which may be correct writes
 * @param offending the writes or the claim that break it. There are none where something was left undone.
 */
@JsonPropertyOrder({"signature", "expected", "actual", "witness", "offending"})
public record RuleViolation(
        @JsonUnwrapped RuleSignature signature,
        String expected,
        String actual,
        List<TimelineEntry> witness,
        List<TimelineEntry> offending) {
    @Override
    public String toString() {
        return signature + ": expected " + expected + ", but " + actual;
    }
}
