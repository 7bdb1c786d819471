package dev.aftermath.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Entry;
import dev.aftermath.history.Event;
import dev.aftermath.history.Party;
import dev.aftermath.history.RequestHead;
import dev.aftermath.history.TrialEvent;
import dev.aftermath.redact.Secrets;
import dev.aftermath.trial.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A history as a person reads it. It leaves out headers and bodies, and the values in paths and queries. */
public final class Timeline {

    /** How the viewer draws a line. */
    public enum Kind {
        READ,
        ATTEMPT,
        REPLY,
        NO_REPLY,
        FAULT,
        /** One actor is held, and another goes on. */
        SWITCH,
        CRASH,
        EFFECT,
        CLAIM,
        NOTE;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One entry of the history.
     *
     * @param tick counts from the first line
     * @param service the lane that it is drawn in, or null for the application's
     * @param actor who made the call or the claim
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Line(
            long seq,
            long tick,
            Kind kind,
            @Nullable String service,
            String text,
            @Nullable String actor) {

        Line(long seq, long tick, Kind kind, @Nullable String service, String text) {
            this(seq, tick, kind, service, text, null);
        }

        private Line by(@Nullable Party party) {
            return new Line(seq, tick, kind, service, text, party == null ? null : party.label());
        }

        private Line since(long start) {
            return new Line(seq, tick - start, kind, service, text, actor);
        }

        private static Line of(Entry entry, Kind kind, @Nullable String service, String text) {
            return new Line(entry.seq(), entry.tick(), kind, service, text);
        }
    }

    private static final int MAX_FIELDS = 5;

    private Timeline() {}

    public static List<Line> of(List<Entry> entries) {
        Map<CallRecord, TrialEvent.Named> calls = new HashMap<>();
        for (Entry entry : entries) {
            if (entry.event() instanceof TrialEvent.Named named) {
                calls.put(named.call(), named);
            }
        }
        List<Line> lines = new ArrayList<>();
        Kind step = Kind.FAULT;
        for (Entry entry : entries) {
            if (entry.event() instanceof TrialEvent.Taken taken) {
                step = kindOf(taken);
            }
            TrialEvent.Named call = calls.get(callOf(entry.event()));
            line(entry, step, call == null ? CallSemantics.PLAIN : call.semantics())
                    .ifPresent(line -> lines.add(line.by(actorOf(entry.event(), call))));
        }
        return lines.stream().map(line -> line.since(lines.get(0).tick())).toList();
    }

    private static Kind kindOf(TrialEvent.Taken step) {
        if (step.action().startsWith(Plan.AfterClaim.CRASHES.word())) {
            return Kind.CRASH;
        }
        return Story.isRace(step) ? Kind.SWITCH : Kind.FAULT;
    }

    private static @Nullable CallRecord callOf(Event event) {
        if (event instanceof Event.Sent sent) {
            return sent.call();
        }
        if (event instanceof Event.Finished finished) {
            return finished.call();
        }
        return event instanceof Event.Struck struck ? struck.call() : null;
    }

    private static @Nullable Party actorOf(Event event, TrialEvent.@Nullable Named call) {
        if (call != null) {
            return call.name().run().party();
        }
        return event instanceof TrialEvent.Claimed claimed ? claimed.run().party() : null;
    }

    /** {@code latestStep} is the kind of the plan's last step that was no fault on a call. */
    private static Optional<Line> line(Entry entry, Kind latestStep, CallSemantics semantics) {
        if (entry.event() instanceof Event.Sent sent) {
            RequestHead head = sent.call().head();
            String request = (head.method() + " " + head.shownPath()).strip();
            return Optional.of(Line.of(
                    entry, head.write() ? Kind.ATTEMPT : Kind.READ, sent.call().target(), request));
        }
        if (entry.event() instanceof Event.Finished finished) {
            CallRecord call = finished.call();
            return Optional.of(
                    call.status() == 0
                            ? Line.of(entry, Kind.NO_REPLY, call.target(), "No reply to " + call.operation())
                            : Line.of(
                                    entry,
                                    Kind.REPLY,
                                    call.target(),
                                    call.operation() + ": " + semantics.result(call)));
        }
        if (entry.event() instanceof Event.Struck struck) {
            return Optional.of(Line.of(entry, Kind.FAULT, struck.target(), struck.action()));
        }
        if (entry.event() instanceof RecordChange effect) {
            return Optional.of(Line.of(entry, Kind.EFFECT, effect.target(), describe(effect)));
        }
        if (entry.event() instanceof TrialEvent.Claimed claimed) {
            return Optional.of(Line.of(
                    entry,
                    Kind.CLAIM,
                    null,
                    (claimed.run().party() == Party.WEBHOOK ? "Webhook " : "Run ")
                            + claimed.run().number() + " claims " + claimed.claim()));
        }
        if (entry.event() instanceof TrialEvent.Taken step) {
            return Optional.of(Line.of(entry, latestStep, null, sentence(step.story())));
        }
        if (entry.event() instanceof TrialEvent.Noted note) {
            return Optional.of(
                    Line.of(entry, latestStep == Kind.SWITCH ? Kind.SWITCH : Kind.NOTE, null, sentence(note.story())));
        }
        return note(entry.event()).map(text -> Line.of(entry, Kind.NOTE, null, text));
    }

    private static Optional<String> note(Event event) {
        if (event instanceof TrialEvent.Deadlocked) {
            return Optional.of("Each waits for the other.");
        }
        if (event instanceof TrialEvent.Unresolved) {
            return Optional.of("The caller gives up, with no definite answer.");
        }
        if (event instanceof TrialEvent.Broke broke) {
            return Optional.of(broke.message());
        }
        if (event instanceof TrialEvent.Unrecovered unrecovered) {
            return Optional.of("No recovery. " + unrecovered.outcome());
        }
        return Optional.empty();
    }

    private static String sentence(String clause) {
        return clause.substring(0, 1).toUpperCase(Locale.ROOT) + clause.substring(1) + ".";
    }

    private static String describe(RecordChange effect) {
        String verb = switch (effect.kind()) {
            case CREATE -> "Created";
            case UPDATE -> "Updated";
            case CANCEL -> "Cancelled";
        };
        return verb + " " + effect.resource() + (effect.identity().isEmpty() ? "" : " for " + effect.shownIdentity())
                + (effect.inferred() ? " (inferred)" : "") + fields(effect);
    }

    /** The first few fields that a change of a store wrote, each with its value before and after. */
    private static String fields(RecordChange effect) {
        if (effect.origin().is(Origin.Trait.REMOTE)) {
            return "";
        }
        Map<String, String> before = Values.of(effect.before());
        String changed = Values.of(effect.after()).entrySet().stream()
                .filter(field -> !field.getValue().equals(before.get(field.getKey())))
                .limit(MAX_FIELDS)
                .map(field -> Secrets.words(field.getKey()) + " "
                        + Optional.ofNullable(before.get(field.getKey()))
                                .map(old -> Secrets.field(field.getKey(), old) + " to ")
                                .orElse("")
                        + Secrets.field(field.getKey(), field.getValue()))
                .collect(joining(", "));
        return changed.isEmpty() ? "" : ": " + changed;
    }
}
