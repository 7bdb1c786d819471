package dev.aftermath.check;

import dev.aftermath.effect.Origin;
import dev.aftermath.history.Headers;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The headers that a write has in every fault-free run. One that a retry drops may name the account or the tenant. */
final class UsualHeaders {

    // These tell how a request travels, and not what it does.
    private static final Pattern INCIDENTAL = Pattern.compile(
            ".*(trace|span|b3|baggage|correlation|request-id|cookie|retry|attempt).*|(content|transfer|accept|if|http2)-.*"
                    + "|accept|connection|expect|upgrade|user-agent|:.*");

    private final Map<String, Set<String>> byRequest = new HashMap<>();

    UsualHeaders(List<State> runs) {
        runs.stream()
                .flatMap(UsualHeaders::writes)
                .forEach(write -> byRequest
                        .computeIfAbsent(request(write), first -> names(write))
                        .retainAll(names(write)));
    }

    private static Stream<Change> writes(State state) {
        return state.records().stream()
                .flatMap(record -> record.steps().stream())
                .filter(change -> change.cause() != null && change.is(Origin.Trait.REMOTE));
    }

    private static String request(Change write) {
        return write.effect().target() + " " + write.place();
    }

    private static Headers headers(Change write) {
        return Objects.requireNonNull(write.cause()).head().headers();
    }

    private static Set<String> names(Change write) {
        return headers(write).lines().stream()
                .map(line -> line.getKey().toLowerCase(Locale.ROOT))
                .filter(INCIDENTAL.asMatchPredicate().negate())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    List<Difference> lackingIn(State state) {
        return writes(state)
                .flatMap(write -> byRequest.getOrDefault(request(write), Set.of()).stream()
                        .filter(name -> headers(write).get(name).isEmpty())
                        .map(name -> new Difference(
                                Difference.Type.WRONG,
                                write,
                                write.place() + " had landed without the header '" + name
                                        + "', which it has in each fault-free run",
                                List.of(write.sent(), write.seq()),
                                List.of(write.place()))))
                .limit(1)
                .toList();
    }
}
