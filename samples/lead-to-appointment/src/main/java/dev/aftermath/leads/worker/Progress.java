package dev.aftermath.leads.worker;

import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;

/** What the worker tells a caller about a lead. */
@JsonNaming(SnakeCaseStrategy.class)
public record Progress(String leadId, int version, State state, List<Service> remaining) {
    static Progress of(Job job) {
        return new Progress(job.intent().leadId(), job.intent().version(), job.state(), job.remaining());
    }
}
