package dev.aftermath.leads.generated;

import dev.aftermath.appointments.Barrier;
import dev.aftermath.appointments.Barrier.Point;
import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.ScenarioFault;
import dev.aftermath.appointments.ScenarioFault.Mode;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.Status;
import dev.aftermath.appointments.Token;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Makes up a scenario by acting it out on {@link Lead}s. It adds a fault only to a write that it is making, and a token only
 * to a barrier that it has just reached, so a correct worker makes every scenario valid.
 */
final class Generator {
    /** A scenario, with the tick of each write and the number of effects that each service should see. */
    record Generated(Scenario scenario, Map<Service, List<Long>> attemptTicks, Map<Service, Integer> effects) {}

    private record Write(Service service, String leadId, int version) {}

    private static final List<String> LEAD_IDS =
            List.of("L1", "007", "zoë+test@example.test", "a/b c?d#e%", "客户;1", "L1:1");
    private static final List<String> SLOTS = List.of("A", "10:30", "2031-02-03", "no");
    private static final List<String> NAMES = List.of("Sample Lead", "Zoë \"Test\" O'Example", "<b>😀</b>");
    private static final int MAX_TOKENS = 40;

    private final Random random;
    private final Map<String, Lead> leads = new LinkedHashMap<>();
    private final List<Lead> queue = new ArrayList<>();
    private final Map<String, Fact> facts = new LinkedHashMap<>();
    private final Map<Service, List<RowSpec>> initial = new EnumMap<>(Service.class);
    private final List<Token> tokens = new ArrayList<>();
    private final List<ScenarioFault> faults = new ArrayList<>();
    private final Set<Barrier> reached = new HashSet<>();
    private final Map<Write, Integer> attempts = new HashMap<>();
    private final Map<Write, ScenarioFault> outages = new HashMap<>();
    private final Map<Service, List<Long>> attemptTicks = new EnumMap<>(Service.class);
    private final Map<Service, Integer> effects = new EnumMap<>(Service.class);
    private final int leadCount;
    private long tick;

    private Generator(long seed) {
        // Random's first draws are alike for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
        leadCount = 1 + random.nextInt(LEAD_IDS.size());
        for (Service service : Service.values()) {
            initial.put(service, new ArrayList<>());
            attemptTicks.put(service, new ArrayList<>());
            effects.put(service, 0);
        }
    }

    static Generated generate(long seed) {
        return new Generator(seed).actOut(seed);
    }

    private Generated actOut(long seed) {
        long horizon = random.nextInt(16);
        newFact(null);
        for (; tick <= horizon; tick++) {
            while (chance(35)) {
                token(null);
            }
            boolean alive = true;
            while (alive && oldestDue().isPresent()) {
                alive = attempt(oldestDue().orElseThrow());
            }
        }
        Map<Service, List<RowSpec>> rows = new EnumMap<>(Service.class);
        for (Service service : Service.values()) {
            rows.put(
                    service,
                    leads.values().stream()
                            .map(lead -> lead.rows.get(service))
                            .filter(Objects::nonNull)
                            .toList());
        }
        Expected expected =
                new Expected(rows, leads.values().stream().map(Lead::claim).toList(), false);
        Scenario scenario = new Scenario(
                "seed-" + seed,
                "Generated",
                null,
                seed,
                horizon,
                facts,
                initial,
                tokens,
                faults,
                expected,
                List.of(),
                null,
                null);
        return new Generated(Scenario.parse(scenario.toYaml(), scenario.id()), attemptTicks, effects);
    }

    private Optional<Lead> oldestDue() {
        return queue.stream()
                .filter(lead -> !lead.remaining.isEmpty() && lead.due <= tick)
                .findFirst();
    }

    /** Returns whether the worker survives it. */
    private boolean attempt(Lead lead) {
        Write write = new Write(lead.remaining.element(), lead.id, lead.version());
        attemptTicks.get(write.service()).add(tick);
        ScenarioFault fault = faultOn(write);
        boolean turnedAway = fault != null && fault.retryAfter() != null;
        if (turnedAway) {
            reach(fault.mode() == Mode.RATE_LIMIT_BEFORE_COMMIT ? Point.RATE_LIMITED : Point.UNAVAILABLE, write);
        } else if (lead.write()) {
            effects.merge(write.service(), 1, Integer::sum);
            reach(Point.EFFECT_COMMITTED, write);
        }
        boolean superseded = lead.version() != write.version();
        if (!superseded && fault != null) {
            lead.due = tick + (turnedAway ? fault.retryAfter() : 1);
        } else if (!superseded) {
            lead.remaining.remove();
            if (lead.remaining.isEmpty()) {
                reach(new Barrier(Point.WORKER_COMPLETED, null, null, lead.id, lead.version()));
            }
        }
        return fault == null || fault.mode() != Mode.CRASH_WORKER_AFTER_COMMIT_BEFORE_CHECKPOINT;
    }

    private ScenarioFault faultOn(Write write) {
        int occurrence = attempts.merge(write, 1, Integer::sum);
        ScenarioFault outage = outages.get(write);
        if (outage != null && tick <= outage.through()) {
            return outage;
        }
        if (!chance(25)) {
            return null;
        }
        Mode mode = pick(List.of(Mode.values()));
        boolean waits = mode == Mode.RATE_LIMIT_BEFORE_COMMIT || mode == Mode.UNAVAILABLE_BEFORE_COMMIT;
        boolean lasts = occurrence == 1 && chance(25);
        ScenarioFault fault = new ScenarioFault(
                "F" + faults.size(),
                write.service(),
                write.leadId(),
                write.version(),
                lasts ? null : occurrence,
                mode,
                waits ? Long.valueOf(1 + random.nextInt(5)) : null,
                lasts ? Long.valueOf(tick + random.nextInt(4)) : null);
        faults.add(fault);
        if (lasts) {
            outages.put(write, fault);
        }
        return fault;
    }

    private void reach(Point point, Write write) {
        reach(new Barrier(point, null, write.service(), write.leadId(), write.version()));
    }

    /** Only a barrier's first time counts, since a token would have fired then. */
    private void reach(Barrier barrier) {
        if (reached.add(barrier)) {
            while (tokens.size() < MAX_TOKENS && chance(12)) {
                token(barrier);
            }
        }
    }

    /** Fires a token after the barrier, or at this tick where that is null. */
    private void token(Barrier after) {
        switch (random.nextInt(10)) {
            case 0 -> add(Token.Kind.WAKE, after, null, null);
            case 1 -> add(Token.Kind.RESTART_WORKER, after, null, null);
            case 2, 3 -> {
                Token earlier = pick(tokens.stream()
                        .filter(token -> token.deliveryId() != null)
                        .toList());
                add(Token.Kind.DELIVER, after, earlier.event(), chance(50) ? earlier.deliveryId() : freshDeliveryId());
            }
            case 4 -> lateFact(after);
            default -> newFact(after);
        }
    }

    /** New facts have even versions, which leaves the odd ones for those that were overtaken on the way. */
    private void lateFact(Barrier after) {
        Lead lead = pick(queue);
        deliver(after, fact(lead, lead.version() - 1, Status.OPEN));
    }

    private void newFact(Barrier after) {
        Lead lead = leads.computeIfAbsent(LEAD_IDS.get(random.nextInt(leadCount)), this::newLead);
        Status status = tokens.isEmpty() || chance(70)
                ? Status.OPEN
                : lead.closed() || chance(50) ? Status.CLOSED : Status.PRIORITY;
        Fact fact = fact(lead, lead.version() + 2, status);
        if (fact.type() == Fact.Type.OPERATOR) {
            lead.edit(fact);
        }
        lead.accept(fact, tick);
        queue.remove(lead);
        queue.add(lead);
        deliver(after, fact);
    }

    private Lead newLead(String id) {
        Lead lead = new Lead(id);
        if (chance(30)) {
            lead.startWith(
                    1 + random.nextInt(3),
                    pick(List.of(Status.values())),
                    chance(50) ? List.of("key account", "1.10") : List.of());
            lead.rows.forEach((service, row) -> initial.get(service).add(row));
        }
        return lead;
    }

    private Fact fact(Lead lead, int version, Status status) {
        return facts.computeIfAbsent(
                lead.id + " v" + version,
                id -> new Fact(
                        id,
                        lead.id,
                        version,
                        pick(SLOTS),
                        pick(NAMES),
                        status == Status.OPEN ? Fact.Type.REQUEST : Fact.Type.OPERATOR,
                        status));
    }

    private void deliver(Barrier after, Fact fact) {
        boolean request = fact.type() == Fact.Type.REQUEST;
        add(
                request ? Token.Kind.DELIVER : Token.Kind.MANUAL_STATUS,
                after,
                fact.eventId(),
                request ? freshDeliveryId() : null);
        reach(new Barrier(Point.RECEIPT_DURABLE, fact.eventId(), null, null, null));
    }

    private void add(Token.Kind action, Barrier after, String event, String deliveryId) {
        tokens.add(new Token(
                "T" + tokens.size(),
                action,
                after == null ? Long.valueOf(tick) : null,
                after,
                event,
                deliveryId,
                false));
    }

    private String freshDeliveryId() {
        return "D" + tokens.size();
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
