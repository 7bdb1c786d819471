package dev.aftermath.appointments;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Real replays of workers with one mistake, for the tests of their reports. */
public final class SampleRuns {

    private SampleRuns() {}

    /** A lead is rescheduled, and the worker sends a second confirmation beside the first. */
    public static Run staleConfirmation() {
        return withNoKeyAt(Service.NOTIFICATIONS, "L1")
                .replay(Scenarios.of(
                        Scenarios.DELIVER_E1 + ", {token_id: S2, action: deliver, at: 5, event: E2, delivery_id: D2}",
                        ""));
    }

    /** Every lead loses a reply of the CRM, and only the last one, which has this id, gets a second contact for it. */
    public static Run duplicateAmong(int leads, String lastId) {
        IntFunction<String> id = i -> i == leads ? lastId : "L" + i;
        String yaml = "schema_version: 1\nid: T\ntitle: Many leads\nhorizon: " + (leads * 2 + 2)
                + "\nfacts: {" + each(leads, id, "E%1$d: {lead_id: %2$s, version: 1, slot: A, display_name: N}")
                + "}\nschedule: ["
                + each(leads, id, "{token_id: S%1$d, action: deliver, at: %1$d, event: E%1$d, delivery_id: D%1$d}")
                + "]\nfaults: ["
                + each(leads, id, "{id: F%1$d, service: crm, lead_id: %2$s, version: 1, mode: timeout_after_commit}")
                + "]\n" + Scenarios.NO_EXPECTATION;
        return withNoKeyAt(Service.CRM, lastId).replay(Scenario.parse(yaml, "t.yaml"));
    }

    private static String each(int leads, IntFunction<String> id, String template) {
        return IntStream.rangeClosed(1, leads)
                .mapToObj(i -> template.formatted(i, id.apply(i)))
                .collect(joining(", "));
    }

    private static MemoryWorker withNoKeyAt(Service careless, String lead) {
        return new MemoryWorker() {
            @Override
            DirectEngine.Reply write(Service service, Job job) {
                return service == careless && job.fact.leadId().equals(lead)
                        ? engine.send(service, "POST", null, Map.of(), job.body)
                        : super.write(service, job);
            }
        };
    }
}
