package dev.aftermath.appointments;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.format.FormatException;
import dev.aftermath.appointments.format.YamlMapping;
import dev.aftermath.appointments.format.YamlValue;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code facts}, and refuses those that contradict each other or the workflow. */
final class FactReader {
    private FactReader() {}

    static Map<String, Fact> read(YamlValue value, List<RowSpec> initialContacts) {
        Collection<YamlMapping.Field> fields = new YamlMapping(value).fields();
        ScenarioReader.requireFew(value, fields.size());
        Map<String, Fact> facts = new LinkedHashMap<>();
        Map<Revision, Fact> revisions = new HashMap<>();
        Map<String, Integer> closedAt = new HashMap<>();
        initialContacts.stream()
                .filter(row -> row.status() == Status.CLOSED)
                .forEach(row -> closedAt.put(row.leadId(), 0));
        for (YamlMapping.Field field : fields) {
            Fact fact = fact(field);
            Fact twin = revisions.putIfAbsent(new Revision(fact.leadId(), fact.version()), fact);
            if (twin != null && !content(twin).equals(content(fact))) {
                throw invalid(
                        field,
                        "differs from fact '" + twin.eventId()
                                + "', which has the same lead and version. Make them agree, or raise one's version.");
            }
            if (fact.type() == Fact.Type.REQUEST && fact.status() != Status.OPEN) {
                throw invalid(
                        field,
                        "is a request with the status " + fact.status().word()
                                + ", but only an operator sets a status. Write 'status: open', or 'type: operator'.");
            }
            if (fact.status() == Status.CLOSED) {
                closedAt.merge(fact.leadId(), fact.version(), Math::min);
            }
            facts.put(fact.eventId(), fact);
        }
        for (YamlMapping.Field field : fields) {
            Fact fact = requireNonNull(facts.get(field.key().text()));
            if (fact.type() == Fact.Type.OPERATOR
                    && fact.status() != Status.CLOSED
                    && fact.version() > closedAt.getOrDefault(fact.leadId(), Integer.MAX_VALUE)) {
                throw invalid(
                        field,
                        "reopens the closed lead " + fact.leadId()
                                + ", and a closed lead stays closed. Remove the fact, or give it another lead.");
            }
            if (fact.type() == Fact.Type.OPERATOR && fact.status() == Status.OPEN) {
                throw invalid(
                        field,
                        "is an operator's, and an operator sets priority or closed. Write one of those as its status.");
            }
        }
        return Collections.unmodifiableMap(facts);
    }

    private static Fact fact(YamlMapping.Field field) {
        String id = field.key().label();
        YamlMapping fact =
                field.value().mapping("event_id", "lead_id", "version", "slot", "display_name", "type", "status");
        if (!fact.find("event_id").map(YamlValue::label).orElse(id).equals(id)) {
            throw fact.get("event_id").mustBe("the fact's own key, '" + id + "', or leave it out");
        }
        return new Fact(
                id,
                fact.get("lead_id").label(),
                fact.get("version").atLeast(1),
                fact.get("slot").label(),
                fact.get("display_name").label(),
                fact.find("type").map(type -> type.word(Fact.Type.values())).orElse(Fact.Type.REQUEST),
                fact.find("status").map(status -> status.word(Status.values())).orElse(Status.OPEN));
    }

    private static List<Object> content(Fact fact) {
        return List.of(fact.slot(), fact.displayName(), fact.type(), fact.status());
    }

    private static FormatException invalid(YamlMapping.Field fact, String problem) {
        return fact.key().invalid("Fact '" + fact.key().text() + "' " + problem);
    }
}
