package dev.aftermath.quarkus;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.check.Audit;
import dev.aftermath.check.InferredEffects;
import dev.aftermath.history.Entry;
import dev.aftermath.history.History;
import dev.aftermath.wire.ProxiedTarget;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The effects in the current history. */
@Singleton
public class EffectsBean implements Effects {
    private final Targets targets;
    private final Sandboxes sandboxes;
    private final Instance<ObjectMapper> applicationJson;

    EffectsBean(Targets targets, Sandboxes sandboxes, Instance<ObjectMapper> applicationJson) {
        this.targets = targets;
        this.sandboxes = sandboxes;
        this.applicationJson = applicationJson;
    }

    @Override
    public List<Effect> of(Class<?> client) {
        return of(targets.reach(client.getName(), targets.serving(client, Set.of())));
    }

    @Override
    public List<Effect> of(String name) {
        return of(targets.reach(name));
    }

    private List<Effect> of(List<ProxiedTarget> chosen) {
        Set<String> names = new HashSet<>();
        for (ProxiedTarget target : chosen) {
            if (!target.speaksHttp() && !target.protocol().reportsChanges()) {
                throw new IllegalArgumentException("The effects of " + target.name()
                        + " can't be told: only those of HTTP, PostgreSQL and SMTP are read.");
            }
            target.whyNoCalls().ifPresent(why -> {
                throw new IllegalStateException("The effects of " + target.name() + " can't be told: " + why + ".");
            });
            names.add(target.name());
            if (sandboxes.covers(target.name())) {
                // Clients that share a config key share its sandbox, whose effects bear the shared name.
                names.add(target.name().replaceFirst("/.*", ""));
            }
        }
        return all().stream().filter(effect -> names.contains(effect.target())).toList();
    }

    @Override
    public List<Effect> all() {
        return history().stream()
                .map(Entry::event)
                .filter(Effect.class::isInstance)
                .map(Effect.class::cast)
                .toList();
    }

    @Override
    public void seed(Class<?> client, String path, Object record) {
        seed(nameOf(client), path, record);
    }

    @Override
    public void seed(String name, String path, Object record) {
        sandboxes
                .declared(targets.reach(name).get(0).name())
                .seed(path, record instanceof String text ? text : json(record));
    }

    @Override
    public void assertNoViolations() {
        Audit.failure(history()).ifPresent(message -> {
            throw new AssertionError(message);
        });
    }

    /** Writes it as the application's own client would, with its names and its dates. */
    private String json(Object record) {
        try {
            return (applicationJson.isResolvable() ? applicationJson.get() : new ObjectMapper())
                    .writeValueAsString(record);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "The seed can't be written as JSON. Give a map or JSON text instead.", e);
        }
    }

    private String nameOf(Class<?> client) {
        return targets.reach(client.getName(), targets.serving(client, Set.of()))
                .get(0)
                .name();
    }

    private List<Entry> history() {
        History history = targets.recorder().history();
        List<Entry> entries = history.entries();
        if (history.cut()) {
            throw new IllegalStateException(
                    "The effects can't be told: the oldest were dropped to bound memory. Make fewer calls in this test.");
        }
        return InferredEffects.in(entries, sandboxes::covers);
    }
}
