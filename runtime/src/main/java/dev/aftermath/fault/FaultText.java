package dev.aftermath.fault;

import static dev.aftermath.fault.Terms.term;
import static java.util.stream.Collectors.joining;

import dev.aftermath.Direction;
import dev.aftermath.Moment;
import dev.aftermath.redact.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A fault's text form: the action's word, then its settings, moment and selector. What has its default value is left out. */
final class FaultText {

    private static final Map<String, Function<Terms, Action>> ACTIONS = actions();

    private FaultText() {}

    private static Map<String, Function<Terms, Action>> actions() {
        Map<String, Function<Terms, Action>> actions = new TreeMap<>();
        Stream.<Action[]>of(
                        Action.Interruption.values(),
                        Action.Truncation.values(),
                        Action.Delivery.values(),
                        Action.Outage.values(),
                        Action.Overload.values())
                .flatMap(Arrays::stream)
                .forEach(action -> actions.put(action.word(), terms -> {
                    terms.flag(action.word());
                    return action;
                }));
        actions.put("responds-with", terms -> new Action.RespondsWith(reply(terms, "responds-with"), false));
        actions.put(
                "commits-then-responds-with",
                terms -> new Action.RespondsWith(reply(terms, "commits-then-responds-with"), true));
        actions.put(
                "fails-with",
                terms -> new Action.FailsWith(terms.take("fails-with").orElseThrow()));
        actions.put(
                "rate-limits",
                terms -> new Action.RateLimits(terms.number("rate-limits").orElseThrow()));
        actions.put(
                "slow",
                terms -> new Action.Latency(
                        terms.duration("slow").orElseThrow(),
                        terms.duration("jitter").orElse(Duration.ZERO),
                        direction(terms)));
        actions.put(
                "bandwidth",
                terms -> new Action.Bandwidth(terms.number("bandwidth").orElseThrow(), direction(terms)));
        actions.put(
                "slices",
                terms -> new Action.Slices(
                        terms.count("slices").orElseThrow(),
                        terms.duration("delay").orElse(Duration.ZERO),
                        direction(terms)));
        return actions;
    }

    static String word(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static Fault parse(String text) {
        try {
            Terms terms = new Terms(text);
            String word = terms.next().orElse("");
            Function<Terms, Action> reader = ACTIONS.get(word);
            if (reader == null) {
                throw new IllegalArgumentException("'" + word + "' is not an action. Start with one of: "
                        + String.join(", ", ACTIONS.keySet()) + ".");
            }
            Action action = reader.apply(terms);
            Fault fault = new Fault(
                    selector(terms), terms.take("at").map(FaultText::moment).orElse(Moment.onNextWrite()), action);
            terms.next().ifPresent(unknown -> {
                throw new IllegalArgumentException("'" + unknown + "' is not a setting of " + word + ".");
            });
            return fault;
        } catch (IllegalArgumentException e) {
            // With no cause, whose message would quote the text unmasked.
            throw new IllegalArgumentException("Can't read the fault: " + Secrets.url(String.valueOf(e.getMessage())));
        }
    }

    private static SyntheticReply reply(Terms terms, String word) {
        SyntheticReply reply = new SyntheticReply(terms.count(word).orElseThrow());
        for (String header : terms.takeAll("header")) {
            String[] parts = pair(header, ":", "header:\"Retry-After: 1\"");
            reply = reply.withHeader(parts[0], parts[1]);
        }
        Optional<String> body = terms.take("body");
        return body.isPresent()
                ? reply.withBody(body.get())
                : reply.withFiller(terms.number("filler").orElse(0L));
    }

    private static String[] pair(String text, String separator, String example) {
        String[] parts = text.split(separator, 2);
        if (parts.length < 2) {
            throw new IllegalArgumentException(
                    "A name has no '" + separator + "' after it. Write it as " + example + ".");
        }
        return parts;
    }

    private static Direction direction(Terms terms) {
        return terms.take("direction")
                .map(word -> constant(Direction.values(), word))
                .orElse(Direction.DOWNSTREAM);
    }

    private static Moment moment(String text) {
        String[] parts = text.split(":", 2);
        Moment.Kind kind = constant(Moment.Kind.values(), parts[0]);
        if (counts(kind)) {
            return new Moment(kind, Terms.number(parts[0], parts.length == 2 ? parts[1] : "", 18));
        }
        return new Moment(constant(Moment.Kind.values(), text), 0);
    }

    private static boolean counts(Moment.Kind kind) {
        return kind != Moment.Kind.NEXT_WRITE && kind != Moment.Kind.AFTER_HEADERS;
    }

    private static <E extends Enum<E>> E constant(E[] constants, String word) {
        return Arrays.stream(constants)
                .filter(constant -> word(constant.name()).equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + word + "' is not one of: "
                        + Arrays.stream(constants)
                                .map(constant -> word(constant.name()))
                                .collect(joining(", ")) + "."));
    }

    private static Selector selector(Terms terms) {
        Map<String, String> fields = new HashMap<>();
        for (String field : terms.takeAll("where")) {
            String[] parts = pair(field, "=", "where:orderId=7");
            fields.put(parts[0], parts[1]);
        }
        return new Selector(
                terms.take("on").orElse(null),
                terms.flag("writes"),
                terms.flag("on-open-connections"),
                fields,
                terms.number("through").orElse(Selector.ALL.through()),
                terms.count("after").orElse(Selector.ALL.after()),
                terms.count("every").orElse(Selector.ALL.every()),
                terms.count("first").orElse(Selector.ALL.first()));
    }

    static String format(Fault fault) {
        List<String> terms = new ArrayList<>();
        describe(fault.action(), terms);
        Moment moment = fault.moment();
        addUnless(
                word(Moment.Kind.NEXT_WRITE.name()),
                "at",
                word(moment.kind().name()) + (counts(moment.kind()) ? ":" + moment.count() : ""),
                terms);
        Selector selector = fault.selector();
        addUnless("", "on", Objects.requireNonNullElse(selector.operation(), ""), terms);
        if (selector.writesOnly()) {
            terms.add("writes");
        }
        if (selector.openConnectionsOnly()) {
            terms.add("on-open-connections");
        }
        selector.fields().forEach((name, value) -> terms.add(term("where", name + "=" + value)));
        addUnless(Selector.ALL.through(), "through", selector.through(), terms);
        addUnless(Selector.ALL.after(), "after", selector.after(), terms);
        addUnless(Selector.ALL.every(), "every", selector.every(), terms);
        addUnless(Selector.ALL.first(), "first", selector.first(), terms);
        return String.join(" ", terms);
    }

    private static void describe(Action action, List<String> terms) {
        if (action instanceof Action.RespondsWith responds) {
            SyntheticReply reply = responds.reply();
            terms.add(term(action.word(), reply.status()));
            reply.headers().forEach(header -> terms.add(term("header", header.getKey() + ": " + header.getValue())));
            addUnless("", "body", reply.body(), terms);
            addUnless(0L, "filler", reply.filler(), terms);
        } else if (action instanceof Action.FailsWith fails) {
            terms.add(term(action.word(), fails.code()));
        } else if (action instanceof Action.RateLimits limit) {
            terms.add(term(action.word(), limit.ticks()));
        } else if (action instanceof Action.Latency latency) {
            terms.add(term(action.word(), latency.delay()));
            addUnless(Duration.ZERO, "jitter", latency.jitter(), terms);
        } else if (action instanceof Action.Bandwidth bandwidth) {
            terms.add(term(action.word(), bandwidth.bytesPerSecond()));
        } else if (action instanceof Action.Slices slices) {
            terms.add(term(action.word(), slices.size()));
            addUnless(Duration.ZERO, "delay", slices.delay(), terms);
        } else {
            terms.add(action.word());
        }
        if (action instanceof Action.Shaping shaping) {
            addUnless("downstream", "direction", word(shaping.direction().name()), terms);
        }
    }

    private static void addUnless(Object usual, String name, Object value, List<String> terms) {
        if (!value.equals(usual)) {
            terms.add(term(name, value));
        }
    }
}
