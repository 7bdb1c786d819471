package dev.aftermath.appointments;

import java.util.List;

/** Builds small scenarios. L1 has the requests E1 and E2 and the close C3. */
final class Scenarios {
    static final String FACTS = """
            facts:
              E1: {lead_id: L1, version: 1, slot: A, display_name: Test Lead}
              E2: {lead_id: L1, version: 2, slot: B, display_name: Test Lead}
              C3: {lead_id: L1, version: 3, slot: B, display_name: Test Lead, type: operator, status: closed}
            """;
    static final String HEAD = "schema_version: 1\nid: T\ntitle: A test\nhorizon: 10\n";
    static final String DELIVER_E1 = "{token_id: S1, action: deliver, at: 0, event: E1, delivery_id: D1}";
    static final String NO_EXPECTATION = "expected: {services: {}}\n";

    private Scenarios() {}

    static Scenario of(String tokens, String faults, String rest) {
        return Scenario.parse(HEAD + FACTS + "schedule: [" + tokens + "]\nfaults: [" + faults + "]\n" + rest, "t.yaml");
    }

    static Scenario of(String tokens, String faults) {
        return of(tokens, faults, NO_EXPECTATION);
    }

    /** A fault on L1 v1, whose id is its service. */
    static String fault(String service, String modeAndMore) {
        return "{id: " + service + ", service: " + service + ", lead_id: L1, version: 1, mode: " + modeAndMore + "}";
    }

    static String after(String point, String service) {
        return "after: {point: " + point + ", service: " + service + ", lead_id: L1, version: 1}";
    }

    static List<String> signatures(Run run) {
        return run.violations().stream()
                .map(violation -> violation.signature().toString().split("/", 2)[1])
                .toList();
    }
}
