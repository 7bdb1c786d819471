package dev.aftermath.appointments.engine;

import static java.util.Objects.requireNonNull;

import dev.aftermath.appointments.Barrier;
import dev.aftermath.appointments.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The tokens that have yet to fire. Each is handed out once, in written order. */
final class Schedule {
    private final List<Token> tokens;
    private final NavigableMap<Long, List<Token>> byTick = new TreeMap<>();
    private final Map<Barrier, List<Token>> byBarrier = new HashMap<>();

    Schedule(List<Token> tokens) {
        this.tokens = tokens;
        for (Token token : tokens) {
            (token.after() != null
                            ? byBarrier.computeIfAbsent(token.after(), none -> new ArrayList<>())
                            : byTick.computeIfAbsent(requireNonNull(token.at()), none -> new ArrayList<>()))
                    .add(token);
        }
    }

    synchronized List<Token> takeAt(long tick) {
        return Objects.requireNonNullElse(byTick.remove(tick), List.of());
    }

    synchronized List<Token> takeAfter(Barrier barrier) {
        return Objects.requireNonNullElse(byBarrier.remove(barrier), List.of());
    }

    synchronized boolean awaitsBarriers() {
        return !byBarrier.isEmpty();
    }

    synchronized long nextTick() {
        return byTick.isEmpty() ? Long.MAX_VALUE : byTick.firstKey();
    }

    synchronized List<String> unfired() {
        return tokens.stream()
                .filter(token -> token.after() != null
                        ? byBarrier.containsKey(token.after())
                        : byTick.containsKey(requireNonNull(token.at())))
                .map(Token::tokenId)
                .toList();
    }
}
