package dev.aftermath.appointments;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.format.Spelling;
import dev.aftermath.appointments.format.YamlMapping;
import dev.aftermath.appointments.format.YamlValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads format 1, and checks that its parts fit together. */
final class ScenarioReader {
    private static final int MAX_ENTRIES = 10_000;
    private static final long MAX_HORIZON = 1_000_000;

    private final long horizon;
    private final Map<String, Fact> facts;
    private final Map<String, Integer> tokenLines = new HashMap<>();
    private final Map<String, Integer> faultLines = new LinkedHashMap<>();
    private final Map<String, Integer> variantLines = new HashMap<>();
    private final Set<String> pinnedEvents = new HashSet<>();

    private ScenarioReader(long horizon, Map<String, Fact> facts) {
        this.horizon = horizon;
        this.facts = facts;
    }

    static Scenario read(YamlValue document, String file) {
        YamlMapping root = new YamlMapping(document);
        // First, since another format has other keys.
        root.find("schema_version").ifPresent(ScenarioReader::requireFormatOne);
        root.only(List.of(
                "schema_version",
                "id",
                "title",
                "description",
                "seed",
                "horizon",
                "facts",
                "initial",
                "schedule",
                "faults",
                "expected",
                "mutations",
                "reduction"));
        requireFormatOne(root.get("schema_version"));
        Map<Service, List<RowSpec>> initial =
                root.find("initial").map(RowReader::initial).orElse(Map.of());
        ScenarioReader reader = new ScenarioReader(
                root.get("horizon").number(0, MAX_HORIZON),
                FactReader.read(root.get("facts"), initial.getOrDefault(Service.CRM, List.of())));
        List<Token> schedule = few(root.get("schedule"), reader::token);
        List<ScenarioFault> faults =
                root.find("faults").map(list -> few(list, reader::fault)).orElse(List.of());
        return new Scenario(
                root.get("id").label(),
                root.get("title").text().replaceAll("\\p{Cc}+", " ").strip(),
                root.optional("description", YamlValue::text),
                root.find("seed")
                        .map(seed -> seed.number(Long.MIN_VALUE, Long.MAX_VALUE))
                        .orElse(0L),
                reader.horizon,
                reader.facts,
                initial,
                schedule,
                faults,
                RowReader.expected(root.get("expected")),
                root.list("mutations", reader::mutation),
                root.optional("reduction", reader::reduction),
                new Scenario.Origin(file, reader.tokenLines, reader.variantLines));
    }

    private static void requireFormatOne(YamlValue version) {
        if (!version.is("1") && !version.is("1.0")) {
            throw version.mustBe("1, the only format that this version reads");
        }
    }

    private static <T> List<T> few(YamlValue list, Function<YamlValue, T> read) {
        requireFew(list, list.items().size());
        return list.list(read);
    }

    static void requireFew(YamlValue value, int entries) {
        if (entries > MAX_ENTRIES) {
            throw value.invalid(String.format(
                    Locale.ROOT,
                    "There are %,d entries in %s, and the limit is %,d. Split the scenario.",
                    entries,
                    value.name(),
                    MAX_ENTRIES));
        }
    }

    private Token token(YamlValue value) {
        YamlMapping token = value.mapping("token_id", "action", "at", "after", "event", "delivery_id", "pinned");
        String id = unique(token.get("token_id"), tokenLines);
        Token.Kind action = token.get("action").word(Token.Kind.values());
        if (token.find("at").isPresent() == token.find("after").isPresent()) {
            throw value.invalid("Token '" + id
                    + "' needs either 'at' (a tick) or 'after' (a barrier). Give it exactly one of them.");
        }
        Long at = token.optional("at", tick -> tick.number(0, Integer.MAX_VALUE));
        if (at != null && at > horizon) {
            throw token.get("at")
                    .invalid("Token '" + id + "' is at tick " + at + ", past the horizon of " + horizon
                            + ". Move it, or raise the horizon.");
        }
        boolean delivers = action == Token.Kind.DELIVER;
        String event = delivers || action == Token.Kind.MANUAL_STATUS
                ? known(token.get("event"), "fact", facts.keySet())
                : absent(token, "event", action);
        if (action == Token.Kind.MANUAL_STATUS
                && requireNonNull(facts.get(event)).type() != Fact.Type.OPERATOR) {
            throw token.get("event")
                    .invalid("Token '" + id + "' sets a status from the request '" + event
                            + "'. Name a fact with 'type: operator', or use 'action: deliver'.");
        }
        boolean pinned = token.flag("pinned", false);
        if (pinned && event != null) {
            pinnedEvents.add(event);
        }
        return new Token(
                id,
                action,
                at,
                token.optional("after", this::barrier),
                event,
                delivers ? token.get("delivery_id").label() : absent(token, "delivery_id", action),
                pinned);
    }

    private static @Nullable String absent(YamlMapping token, String key, Token.Kind action) {
        if (token.find(key).isPresent()) {
            throw token.get(key).invalid("The action " + action.word() + " takes no '" + key + "'. Remove it.");
        }
        return null;
    }

    private Barrier barrier(YamlValue value) {
        YamlMapping barrier = value.mapping("point", "event_id", "service", "operation", "lead_id", "version");
        Barrier.Point point = barrier.get("point").word(Barrier.Point.values());
        if (point == Barrier.Point.RECEIPT_DURABLE) {
            return Barrier.receipt(
                    known(barrier.only(List.of("point", "event_id")).get("event_id"), "fact", facts.keySet()));
        }
        Revision job = new Revision(
                barrier.get("lead_id").label(), barrier.get("version").atLeast(1));
        if (point == Barrier.Point.WORKER_COMPLETED) {
            barrier.only(List.of("point", "lead_id", "version"));
            return Barrier.completion(job);
        }
        return Barrier.at(
                point, service(barrier.only(List.of("point", "service", "operation", "lead_id", "version"))), job);
    }

    private ScenarioFault fault(YamlValue value) {
        YamlMapping fault = value.mapping(
                "id", "service", "operation", "lead_id", "version", "occurrence", "mode", "retry_after", "through");
        ScenarioFault.Mode mode = fault.get("mode").word(ScenarioFault.Mode.values());
        boolean always = fault.find("occurrence")
                .filter(occurrence -> occurrence.is("all"))
                .isPresent();
        boolean turnsAway = mode == ScenarioFault.Mode.RATE_LIMIT_BEFORE_COMMIT
                || mode == ScenarioFault.Mode.UNAVAILABLE_BEFORE_COMMIT;
        return new ScenarioFault(
                unique(fault.get("id"), faultLines),
                service(fault),
                fault.get("lead_id").label(),
                fault.get("version").atLeast(1),
                always
                        ? null
                        : fault.find("occurrence")
                                .map(occurrence -> occurrence.atLeast(1))
                                .orElse(1),
                mode,
                turnsAway
                        ? fault.find("retry_after")
                                .map(ticks -> ticks.number(1, Integer.MAX_VALUE))
                                .orElse(1L)
                        : null,
                fault.optional("through", tick -> tick.number(0, Integer.MAX_VALUE)));
    }

    private static Service service(YamlMapping owner) {
        Service service = owner.get("service").word(Service.values());
        if (owner.find("operation")
                .filter(operation -> !operation.is(service.operation()))
                .isPresent()) {
            throw owner.get("operation")
                    .mustBe(service.operation() + ", which is what the writes of " + service.word() + " are called");
        }
        return service;
    }

    private Scenario.Mutation mutation(YamlValue value) {
        YamlMapping mutation = value.mapping("variant", "target");
        YamlMapping target = mutation.get("target").mapping("class", "rule", "service", "lead_id", "version");
        Rule rule = target.get("rule").oneOf(List.of(Rule.values()), Rule::name);
        if (!target.get("class").is(rule.kind().word())) {
            throw target.get("class").mustBe(rule.kind().word() + ", the class of " + rule);
        }
        List<String> services = Stream.concat(
                        Stream.of(Service.values()).map(Service::word), Stream.of(RuleSignature.WORKER))
                .toList();
        String variant = mutation.get("variant").label();
        variantLines.putIfAbsent(variant, mutation.get("variant").line());
        return new Scenario.Mutation(
                variant,
                new RuleSignature(
                        rule,
                        target.get("service").oneOf(services, word -> word),
                        target.get("lead_id").label(),
                        target.get("version").atLeast(0)));
    }

    private Scenario.Reduction reduction(YamlValue value) {
        YamlMapping reduction = value.mapping("eligible", "required_fault_ids", "pinned_facts");
        return new Scenario.Reduction(
                reduction.flag("eligible", true),
                reduction.list("required_fault_ids", id -> known(id, "fault", faultLines.keySet())),
                reduction.list("pinned_facts", this::pinnedFact));
    }

    private String pinnedFact(YamlValue value) {
        String event = known(value, "fact", facts.keySet());
        if (!pinnedEvents.contains(event)) {
            throw value.invalid("The pinned fact '" + event
                    + "' has no pinned token. Add 'pinned: true' to a token that delivers it.");
        }
        return event;
    }

    private static String known(YamlValue value, String what, Set<String> ids) {
        String id = value.label();
        if (!ids.contains(id)) {
            throw value.invalid("There is no " + what + " " + YamlValue.quote(id) + ". " + Spelling.advice(id, ids));
        }
        return id;
    }

    private static String unique(YamlValue value, Map<String, Integer> lines) {
        Integer first = lines.putIfAbsent(value.label(), value.line());
        if (first != null) {
            throw value.invalid(
                    "The id " + YamlValue.quote(value.label()) + " is taken on line " + first + ". Choose another.");
        }
        return value.label();
    }
}
