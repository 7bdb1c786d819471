package dev.aftermath.check;

import dev.aftermath.Effect;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.CallFilter;
import dev.aftermath.history.CallRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tables, resources, requests and fields that a test names in {@code allowing(...)} or {@code undoing(...)}. */
public final class Places {

    private static final Map<Effect.Kind, String> VERBS =
            Map.of(Effect.Kind.CREATE, "insert ", Effect.Kind.UPDATE, "update ", Effect.Kind.CANCEL, "delete ");

    private final List<String> given;
    private final Set<String> names = new HashSet<>();
    private final List<CallFilter> requests = new ArrayList<>();

    /** {@code operations} are those that the clients declare. */
    public Places(List<String> places, Set<String> operations) {
        given = List.copyOf(places);
        for (String place : places) {
            names.add(plain(place));
            if (place.strip().matches("\\w+\\s+/.*")) {
                requests.add(new CallFilter(place, operations));
            }
        }
    }

    private static String plain(String name) {
        return name.strip().replace("\"", "").toLowerCase(Locale.ROOT);
    }

    public List<String> given() {
        return given;
    }

    public boolean has(String name) {
        return !names.isEmpty() && names.contains(plain(name));
    }

    boolean covers(Change change) {
        RecordChange effect = change.effect();
        CallRecord cause = change.cause();
        return has(effect.target())
                || has(effect.resource())
                || has(VERBS.get(effect.kind()) + effect.resource())
                || (cause != null && requests.stream().anyMatch(request -> request.test(cause)));
    }

    /** A field covers all that is nested in it. */
    boolean covers(Change change, String field) {
        if (names.isEmpty()) {
            return false;
        }
        return Stream.of(change.place(), change.effect().resource())
                .map(owner -> plain(owner + "." + field))
                .anyMatch(name -> names.stream()
                        .anyMatch(place ->
                                name.equals(place) || name.startsWith(place + ".") || name.startsWith(place + "[")));
    }
}
