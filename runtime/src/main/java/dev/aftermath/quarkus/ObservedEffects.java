package dev.aftermath.quarkus;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.check.Audit;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.Entry;
import dev.aftermath.history.History;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The effects in the current history. */
public final class ObservedEffects implements Effects {
    private final Targets targets;
    private final Sandboxes sandboxes;
    private final Observation observation;
    private final Supplier<ObjectMapper> applicationJson;

    public ObservedEffects(
            Targets targets, Sandboxes sandboxes, Observation observation, Supplier<ObjectMapper> applicationJson) {
        this.observation = observation;
        this.targets = targets;
        this.sandboxes = sandboxes;
        this.applicationJson = applicationJson;
    }

    @Override
    public List<Effect> of(Class<?> client) {
        return effectsIn(historyOf(serving(client)));
    }

    @Override
    public List<Effect> of(String name) {
        return effectsIn(historyOf(targets.reach(name)));
    }

    /** The history, with no effects but those on these targets. */
    private List<Entry> historyOf(List<ProxiedTarget> chosen) {
        Set<String> names = new HashSet<>();
        for (ProxiedTarget target : chosen) {
            if (!target.showsEffects()) {
                throw new IllegalArgumentException("The effects of " + target.name() + " can't be told: those of "
                        + target.protocol().name() + " are not read.");
            }
            target.whyNoCalls().ifPresent(why -> {
                throw untold(target.name(), why);
            });
            names.add(target.name());
            names.add(sandboxes.nameOfEffects(target.name()));
        }
        return history(names::contains).stream()
                .filter(entry -> !(entry.event() instanceof Effect effect) || names.contains(effect.target()))
                .toList();
    }

    private static IllegalStateException untold(String target, String why) {
        return new IllegalStateException("The effects of " + target + " can't be told: " + why + ".");
    }

    @Override
    public List<Effect> all() {
        return effectsIn(wholeHistory());
    }

    private static List<Effect> effectsIn(List<Entry> history) {
        return history.stream()
                .map(Entry::event)
                .filter(Effect.class::isInstance)
                .map(Effect.class::cast)
                .toList();
    }

    @Override
    public void seed(Class<?> client, String path, Object record) {
        seed(serving(client).get(0).name(), path, record);
    }

    @Override
    public void seed(String name, String path, Object record) {
        sandboxes
                .declared(targets.reach(name).get(0).name())
                .seed(path, record instanceof String text ? text : json(record));
    }

    @Override
    public void assertNoViolations() {
        audit(wholeHistory());
    }

    @Override
    public void assertNoViolations(Class<?> client, Class<?>... more) {
        audit(historyOf(Stream.concat(Stream.of(client), Stream.of(more))
                .flatMap(each -> serving(each).stream())
                .toList()));
    }

    private static void audit(List<Entry> history) {
        Audit.failure(history).ifPresent(message -> {
            throw new AssertionError(message);
        });
    }

    /** Writes it as the application's own client would, with its names and its dates. */
    private String json(Object record) {
        try {
            return applicationJson.get().writeValueAsString(record);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "The seed can't be written as JSON. Give a map or JSON text instead.", e);
        }
    }

    private List<ProxiedTarget> serving(Class<?> client) {
        return targets.reach(client.getName(), targets.serving(client, Set.of()));
    }

    private List<Entry> wholeHistory() {
        return history(name -> targets.named(name).stream().anyMatch(ProxiedTarget::showsEffects));
    }

    /** Fails where it may lack effects on a target that is {@code needed}. */
    private List<Entry> history(Predicate<String> needed) {
        History history = targets.recorder().history();
        history.unreadAt(needed).ifPresent(unread -> {
            throw untold(unread.target(), unread.why());
        });
        observation.catchUp();
        history.events(Unseen.class).stream()
                .filter(unseen -> needed.test(unseen.target()))
                .findFirst()
                .ifPresent(unseen -> {
                    throw untold(unseen.target(), unseen.why());
                });
        List<Entry> entries = history.entries();
        if (history.cut()) {
            throw new IllegalStateException(
                    "The effects can't be told: the oldest were dropped to bound memory. Make fewer calls in this test.");
        }
        return observation.withInferredEffects(entries);
    }
}
