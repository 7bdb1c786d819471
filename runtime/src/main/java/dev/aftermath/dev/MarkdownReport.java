package dev.aftermath.dev;

import static java.util.stream.Collectors.joining;

import dev.aftermath.history.CallRecord;
import dev.aftermath.quarkus.target.Targets;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Everything since start-up, for an issue or a pull request. */
@Singleton
class MarkdownReport {

    private static final int CALLS_SHOWN = 100;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~#!$@]|:(?=//)|(?<=www)\\.");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final Targets targets;
    private final DevTargetService targetService;
    private final DevFaultService faultService;
    private final RequestLog requests;
    private final EffectLog effects;
    private final Experiments experiments;

    MarkdownReport(
            Targets targets,
            DevTargetService targetService,
            DevFaultService faultService,
            RequestLog requests,
            EffectLog effects,
            Experiments experiments) {
        this.targets = targets;
        this.targetService = targetService;
        this.faultService = faultService;
        this.requests = requests;
        this.effects = effects;
        this.experiments = experiments;
    }

    String write() {
        RequestLog.Requests calls = requests.latest("all", CALLS_SHOWN);
        return "# Aftermath report\n"
                + (calls.cut() ? "\nThe oldest calls and effects were dropped to bound memory.\n" : "")
                + calls.unread().stream()
                        .map(warning -> "\n" + text(warning) + "\n")
                        .collect(joining())
                + table(
                        "Targets",
                        "Target|Protocol|Address|State|Calls",
                        targetService.all(),
                        target -> List.of(
                                target.name(), target.protocol(), target.address(), target.state(), target.calls()))
                + table(
                        "Faults",
                        "Fault|Target|Open|Strikes|Verdict",
                        faultService.all(),
                        fault -> List.of(
                                fault.fault(),
                                fault.target(),
                                fault.open() ? "yes" : "no",
                                fault.strikes(),
                                fault.verdict()))
                + table(
                        "Calls by operation",
                        "Operation|Calls|Failed",
                        byOperation(),
                        group -> List.of(
                                group.get(0).target() + " " + group.get(0).operation(),
                                group.size(),
                                group.stream().filter(RequestLog::failed).count()))
                + table(
                        latest("Calls", calls.latest().size(), calls.total()),
                        "Started|Target|Operation|Path|Status|ms|Fault",
                        calls.latest(),
                        call -> List.of(
                                call.startedAt(),
                                call.target(),
                                call.operation(),
                                call.path(),
                                call.result(),
                                call.millis(),
                                call.fault()))
                + effects(effects.ledger())
                + experiments.all().stream()
                        .map(experiment -> "\n## " + text(experiment.subject() + " - " + experiment.state()) + "\n\n"
                                + fenced(experiment.summary()))
                        .collect(joining());
    }

    private static String effects(EffectLog.Ledger ledger) {
        return table(
                        latest("Violations", ledger.violations().size(), ledger.totalViolations()),
                        "Violation",
                        ledger.violations(),
                        List::of)
                + table(
                        latest("Effects", ledger.effects().size(), ledger.totalEffects()),
                        "Target|Resource|Kind|Identity|Source|Violation",
                        ledger.effects(),
                        effect -> List.of(
                                effect.target(),
                                effect.resource(),
                                effect.kind(),
                                effect.identity(),
                                effect.inferred() ? "inferred" : "sandbox",
                                effect.violation()))
                + table(
                        "Sandbox records",
                        "Target|Resource|Id|Identity|State",
                        ledger.records(),
                        record -> List.of(
                                record.target(),
                                record.resource(),
                                record.id(),
                                record.identity(),
                                record.duplicate() ? "duplicate" : record.live() ? "live" : "cancelled"));
    }

    /** The busiest first, and then in the order of their first calls. */
    private List<List<CallRecord>> byOperation() {
        return targets.recorder().history().calls().stream()
                .collect(Collectors.groupingBy(
                        call -> Map.entry(call.target(), call.operation()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .limit(CALLS_SHOWN)
                .toList();
    }

    private static String latest(String title, int shown, int total) {
        return shown < total ? title + " (the latest " + shown + " of " + total + ")" : title;
    }

    private static <T> String table(String title, String columns, List<T> rows, Function<T, List<?>> cells) {
        if (rows.isEmpty()) {
            return "";
        }
        return "\n## " + title + "\n\n| " + columns.replace("|", " | ") + " |\n|"
                + "---|".repeat(columns.split("\\|").length) + "\n"
                + rows.stream()
                        .map(row -> cells.apply(row).stream()
                                .map(MarkdownReport::text)
                                .collect(joining(" | ", "| ", " |\n")))
                        .collect(joining());
    }

    /** CommonMark lets a backslash escape any ASCII punctuation. */
    private static String text(Object value) {
        return MARKUP.matcher(value.toString().replaceAll("\\s*\\R\\s*", " ")).replaceAll("\\\\$0");
    }

    /** A fence ends only at a run of backticks that is at least as long. */
    private static String fenced(String text) {
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + "\n" + text + "\n" + fence + "\n";
    }
}
