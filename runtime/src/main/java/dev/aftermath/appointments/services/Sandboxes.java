package dev.aftermath.appointments.services;

import static java.util.Objects.requireNonNull;

import dev.aftermath.Sandbox;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.ServiceState;
import dev.aftermath.history.Recorder;
import dev.aftermath.sandbox.Snapshot;
import dev.aftermath.sandbox.Store;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The CRM, the calendar and the notifications, as they stand behind their targets. */
public final class Sandboxes {
    private final Recorder recorder;
    private final Map<String, Service> byTarget = new HashMap<>();
    private final Map<Service, ServiceSandbox> sandboxes = new EnumMap<>(Service.class);

    /** Takes the name that the history has for each service's target. */
    public Sandboxes(Function<Service, String> target, Recorder recorder) {
        this.recorder = recorder;
        for (Service service : Service.values()) {
            byTarget.put(target.apply(service), service);
            sandboxes.put(service, new ServiceSandbox(service, target.apply(service), recorder));
        }
    }

    public Sandbox.Reply handle(Service service, Sandbox.Request request) {
        return request.method().equals("GET") && request.path().equals("/state")
                ? Sandbox.Reply.of(
                        200, state(service, newLedger().read(recorder.history().entries())))
                : of(service).handle(request);
    }

    public void clear() {
        sandboxes.values().forEach(ServiceSandbox::clear);
    }

    /** Starts from these rows. A reference that is left out points to the row of the same lead and version, if there is one. */
    public void reset(Map<Service, List<RowSpec>> initial) {
        clear();
        for (Service service : Service.values()) {
            for (RowSpec row : initial.getOrDefault(service, List.of())) {
                of(service)
                        .seed(new RowSpec(
                                row.leadId(),
                                row.version(),
                                row.slot(),
                                row.displayName(),
                                row.status(),
                                row.operatorTags(),
                                reference(row.crmId(), Service.CRM, row),
                                reference(row.bookingId(), Service.CALENDAR, row),
                                null));
            }
        }
    }

    private @Nullable String reference(@Nullable String given, Service upstream, RowSpec from) {
        int version = Objects.requireNonNullElse(from.version(), 0);
        return given != null
                ? given
                : of(upstream).active(from.leadId()).stream()
                        .filter(row -> row.version() == version)
                        .map(Row::id)
                        .findFirst()
                        .orElse(null);
    }

    /** Makes an operator's edit in the CRM. */
    public ReplayEvent.Edited edit(Fact fact) {
        return of(Service.CRM).edit(fact);
    }

    private ServiceSandbox of(Service service) {
        return requireNonNull(sandboxes.get(service));
    }

    public Ledger newLedger() {
        return new Ledger(byTarget);
    }

    public Map<Service, ServiceState> states(Ledger ledger) {
        Map<Service, ServiceState> states = new EnumMap<>(Service.class);
        sandboxes.keySet().forEach(service -> states.put(service, state(service, ledger)));
        return Collections.unmodifiableMap(states);
    }

    private ServiceState state(Service service, Ledger ledger) {
        return new ServiceState(of(service).rows(), ledger.changes(service), ledger.attempts(service));
    }

    public Snapshot snapshot() {
        return Snapshot.of(sandboxes.values().stream().map(ServiceSandbox::snapshot));
    }

    public List<Store> stores() {
        return sandboxes.values().stream().map(ServiceSandbox::store).toList();
    }
}
