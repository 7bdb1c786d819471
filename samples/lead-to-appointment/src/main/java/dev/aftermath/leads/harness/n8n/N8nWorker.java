package dev.aftermath.leads.harness.n8n;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.Token;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Runs the workflow once for every delivery. It drops and retries nothing, so all that is safe is the workflow's doing. */
public final class N8nWorker implements Worker {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final N8n n8n;
    private final Function<Service, URI> addresses;
    private final Queue<Fact> delivered = new ConcurrentLinkedQueue<>();
    private final List<Execution> executions = new ArrayList<>();
    private final Map<String, WorkClaim> claims = new TreeMap<>();

    public N8nWorker(N8n n8n, Function<Service, URI> addresses) {
        this.n8n = n8n;
        this.addresses = addresses;
    }

    /** The harness neither kills n8n nor restarts it, so such a scenario would pass without having been tried. */
    public static boolean supports(Scenario scenario) {
        return scenario.faults().stream()
                        .noneMatch(
                                fault -> fault.mode() == ScenarioFault.Mode.CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT)
                && scenario.schedule().stream().noneMatch(token -> token.action() == Token.Kind.RESTART_WORKER);
    }

    public List<Execution> executions() {
        return List.copyOf(executions);
    }

    @Override
    public void deliver(Fact fact, String deliveryId, long tick) {
        delivered.add(fact);
    }

    @Override
    public Optional<WorkClaim> step(long tick) {
        Fact fact = delivered.remove();
        Map<String, String> variables = new HashMap<>();
        variables.put(
                "AFTERMATH_FACT",
                JSON.<ObjectNode>valueToTree(fact)
                        .without(List.of("event_id", "type"))
                        .toString());
        for (Service service : Service.values()) {
            variables.put(
                    "AFTERMATH_" + service.name() + "_URL",
                    addresses.apply(service).toString());
        }
        Execution execution = n8n.execute(variables);
        executions.add(execution);
        boolean finished = execution.error() == null;
        WorkClaim claim = new WorkClaim(
                fact.leadId(),
                fact.version(),
                execution.claim(),
                1,
                null,
                finished ? List.of() : List.of(Service.values()));
        claims.merge(fact.leadId(), claim, (old, next) -> next.version() >= old.version() ? next : old);
        return finished ? Optional.of(claim) : Optional.empty();
    }

    @Override
    public OptionalLong nextDue() {
        return delivered.isEmpty() ? OptionalLong.empty() : OptionalLong.of(0);
    }

    @Override
    public void restart() {
        throw new UnsupportedOperationException("Scenarios with a restart are refused before they run.");
    }

    @Override
    public List<WorkClaim> claims() {
        return List.copyOf(claims.values());
    }

    @Override
    public String name() {
        return "n8n";
    }
}
