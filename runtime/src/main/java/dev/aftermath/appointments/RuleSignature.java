package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;

/**
 * What identifies a violation from one run to the next.
 *
 * @param service a service's word, or {@code worker}
 */
@JsonNaming(SnakeCaseStrategy.class)
@JsonPropertyOrder({"class", "rule", "service", "lead_id", "version"})
public record RuleSignature(Rule rule, String service, String leadId, int version) {
    public static final String WORKER = "worker";

    @JsonProperty("class")
    public Rule.Kind kind() {
        return rule.kind();
    }

    @Override
    public String toString() {
        return kind().word() + "/" + rule + "/" + service + "/" + leadId + "/" + version;
    }
}
