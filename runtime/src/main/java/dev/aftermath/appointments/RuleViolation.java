package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;

/** A broken rule, with the entries of the timeline that show it. */
@JsonPropertyOrder({"signature", "expected", "actual", "witness"})
public record RuleViolation(
        @JsonUnwrapped RuleSignature signature, String expected, String actual, List<TimelineEntry> witness) {
    @Override
    public String toString() {
        return signature + ": expected " + expected + ", but " + actual;
    }
}
