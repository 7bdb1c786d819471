package dev.aftermath.appointments;

import dev.aftermath.appointments.format.YamlMapping;
import dev.aftermath.appointments.format.YamlValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the rows of {@code initial}, and all of {@code expected}. */
final class RowReader {
    private static final String[] SERVICES =
            Stream.of(Service.values()).map(Service::word).toArray(String[]::new);

    private RowReader() {}

    static Expected expected(YamlValue value) {
        YamlMapping expected = value.mapping("services", "claims", "forbid_old_notifications");
        return new Expected(
                Collections.unmodifiableMap(rows(expected.get("services"))),
                expected.list("claims", RowReader::claim),
                expected.flag("forbid_old_notifications", false));
    }

    /** An empty list says no more than a missing one, and so must not change the digest. */
    static Map<Service, List<RowSpec>> initial(YamlValue value) {
        Map<Service, List<RowSpec>> rows = rows(value);
        rows.values().removeIf(List::isEmpty);
        return Collections.unmodifiableMap(rows);
    }

    private static Map<Service, List<RowSpec>> rows(YamlValue value) {
        Map<Service, List<RowSpec>> rows = new EnumMap<>(Service.class);
        for (YamlMapping.Field field : value.mapping(SERVICES).fields()) {
            Service service = field.key().word(Service.values());
            rows.put(service, field.value().isNull() ? List.of() : field.value().list(row -> row(service, row)));
        }
        return rows;
    }

    private static RowSpec row(Service service, YamlValue value) {
        List<String> keys = new ArrayList<>(
                List.of("lead_id", "version", "slot", "display_name", "status", "kind", "operator_tags"));
        keys.addAll(
                List.of("crm_id", "booking_id").subList(0, service.upstream().size()));
        YamlMapping row = new YamlMapping(value).only(keys);
        List<String> tags = row.optional("operator_tags", list -> list.list(YamlValue::label));
        if (service != Service.CRM && tags != null && !tags.isEmpty()) {
            throw row.get("operator_tags")
                    .invalid("A " + service.noun() + " has no operator_tags. Move them to the lead's row under 'crm'.");
        }
        return new RowSpec(
                row.get("lead_id").label(),
                row.optional("version", version -> version.atLeast(0)),
                row.optional("slot", YamlValue::label),
                row.optional("display_name", YamlValue::label),
                row.optional("status", status -> status.word(Status.values())),
                service == Service.CRM ? tags : null,
                row.optional("crm_id", YamlValue::label),
                row.optional("booking_id", YamlValue::label),
                row.optional("kind", YamlValue::label));
    }

    private static Expected.ClaimSpec claim(YamlValue value) {
        YamlMapping claim = value.mapping("lead_id", "version", "state", "remaining");
        return new Expected.ClaimSpec(
                claim.get("lead_id").label(),
                claim.optional("version", version -> version.atLeast(0)),
                claim.get("state")
                        .oneOf(
                                List.of(WorkClaim.State.COMPLETE, WorkClaim.State.PENDING, WorkClaim.State.BLOCKED),
                                Word::word),
                claim.optional(
                        "remaining",
                        list -> list.list(service -> service.word(Service.values())).stream()
                                .sorted()
                                .distinct()
                                .toList()));
    }
}
