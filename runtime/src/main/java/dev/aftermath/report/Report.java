package dev.aftermath.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report on any workflow. One with more to say writes its own record, with these keys among others.
 *
 * @param summary the verdict, in a sentence or two
 * @param runs by name, in the order to show; the viewer starts with the first that failed beside the first that passed
 * @param grid what each fault did to each call, or empty
 */
public record Report(Subject scenario, boolean passed, String summary, Map<String, Run> runs, List<Cell> grid) {

    public record Subject(String id, String title, String description) {}

    /**
     * One history, and its verdict.
     *
     * @param variant what sets it apart from the other runs, such as its plan
     */
    public record Run(String variant, List<Timeline.Line> timeline, List<Violation> violations) {
        @JsonProperty
        public boolean passed() {
            return violations.isEmpty();
        }
    }

    /**
     * Something that went wrong in a run.
     *
     * @param service the target that holds the wrong effect
     * @param witness the lines that show it, which the diagram marks
     */
    public record Violation(
            @JsonProperty("class") String kind, String service, String message, List<Timeline.Line> witness) {}

    /**
     * One fault on one call.
     *
     * @param findings the kinds of violation that it led to; none means that it was survived
     * @param run the name of the run that shows it, where the report has one
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Cell(
            String call,
            String fault,
            boolean struck,
            List<String> findings,
            @Nullable String run) {}

    @JsonProperty
    public int schemaVersion() {
        return 1;
    }
}
