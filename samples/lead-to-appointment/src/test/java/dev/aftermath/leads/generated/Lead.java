package dev.aftermath.leads.generated;

import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.Status;
import dev.aftermath.appointments.WorkClaim;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What should become of one lead. It shares no logic with the worker, the sandboxes or the rules, and knows no keys or SQL. */
final class Lead {
    final String id;
    final Map<Service, RowSpec> rows = new EnumMap<>(Service.class);
    final Deque<Service> remaining = new ArrayDeque<>();
    private final Set<Service> applied = EnumSet.noneOf(Service.class);
    private Status status = Status.OPEN;
    private List<String> tags = List.of();
    Fact latest;
    long due;

    Lead(String id) {
        this.id = id;
    }

    /** Gives it rows of version 0 at the first few services. */
    void startWith(int services, Status initialStatus, List<String> initialTags) {
        status = initialStatus;
        tags = initialTags;
        Stream.of(Service.values()).limit(services).forEach(service -> put(service, 0, "old slot", "Old Name"));
    }

    int version() {
        return latest == null ? 0 : latest.version();
    }

    boolean closed() {
        return status == Status.CLOSED;
    }

    void edit(Fact fact) {
        status = fact.status();
        RowSpec contact = rows.get(Service.CRM);
        put(
                Service.CRM,
                fact.version(),
                contact == null ? fact.slot() : contact.slot(),
                contact == null ? fact.displayName() : contact.displayName());
    }

    void accept(Fact fact, long tick) {
        latest = fact;
        due = tick;
        applied.clear();
        remaining.clear();
        remaining.addAll(List.of(Service.values()));
    }

    /** Lets the next write reach its service, and tells whether that changed anything. */
    boolean write() {
        Service service = remaining.element();
        if (!applied.add(service)) {
            return false;
        }
        if (closed() && service != Service.CRM) {
            return rows.remove(service) != null;
        }
        put(service, latest.version(), latest.slot(), latest.displayName());
        return true;
    }

    private void put(Service service, int version, String slot, String name) {
        boolean contact = service == Service.CRM;
        rows.put(
                service,
                new RowSpec(id, version, slot, name, contact ? status : null, contact ? tags : null, null, null, null));
    }

    Expected.ClaimSpec claim() {
        WorkClaim.State finished = closed() ? WorkClaim.State.BLOCKED : WorkClaim.State.COMPLETE;
        return new Expected.ClaimSpec(
                id, version(), remaining.isEmpty() ? finished : WorkClaim.State.PENDING, List.copyOf(remaining));
    }
}
