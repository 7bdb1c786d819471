package dev.aftermath.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code report.json}, for a replay and for an exploration. A subject or a run may have more keys than
 * these interfaces ask for, and the viewer has a section for those that docs/reports.md lists.
 *
 * @param synthetic whether all its data is made up
 * @param summary the verdict, in a sentence or two
 * @param runs by name, in the order to show; the viewer starts with the first that failed beside the first that passed
 * @param grid what each fault did to each call, where faults were explored
 */
@JsonPropertyOrder("schema_version")
public record Report(
        Subject scenario,
        boolean synthetic,
        boolean passed,
        String summary,
        Map<String, ? extends Run> runs,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Cell> grid,
        @Nullable Reduction reduction) {

    /** What was run. */
    public interface Subject {
        String id();

        String title();

        @Nullable
        String description();
    }

    /** One history, and its verdict. */
    public interface Run {
        /** What sets it apart from the other runs, such as its plan or its worker. */
        String variant();

        @JsonProperty
        boolean passed();
    }

    /** What the reducer made of a scenario. */
    public interface Reduction {}

    /**
     * One fault on one call.
     *
     * @param safe whether every trial with it passed. Otherwise it may only have added nothing to an earlier fault's harm.
     * @param findings the kinds of violation that it led to
     * @param runs the names of the runs that show those
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Cell(
            String call, String fault, boolean struck, boolean safe, List<String> findings, List<String> runs) {

        /** The first of them, for a reader that knows only this key. */
        @JsonProperty
        public @Nullable String run() {
            return runs.isEmpty() ? null : runs.get(0);
        }
    }

    @JsonProperty
    public int schemaVersion() {
        return 1;
    }
}
