package dev.aftermath.check;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Party;
import java.util.List;

/**
 * Something that a history shows to be wrong.
 *
 * @param message what happened, in a sentence that holds no credential
 * @param entries the witness: sequence numbers of the entries that show it
 * @param advice what to do about it
 * @param places what {@code allowing(...)} must name if this is meant to happen. Empty where it never is.
 * @param state what the stores hold, beside what they should. Only a race's violation has it.
 */
public record Violation(
        Kind kind,
        String target,
        String resource,
        String message,
        List<Long> entries,
        String advice,
        List<String> places,
        List<Contrast> state) {

    public Violation(
            Kind kind,
            String target,
            String resource,
            String message,
            List<Long> entries,
            String advice,
            List<String> places) {
        this(kind, target, resource, message, entries, advice, places, List.of());
    }

    public static Violation of(Kind kind, String target, String resource, String message, List<Long> entries) {
        return new Violation(kind, target, resource, message, entries, kind.advice(), List.of());
    }

    /** One about a record. The text lacks its full stop. */
    static Violation about(Change change, Kind kind, String text, List<Long> entries, List<String> places) {
        RecordChange effect = change.effect();
        boolean mayRead = change.is(Origin.Trait.NAMED_LIKE_A_READ);
        return new Violation(
                kind,
                effect.target(),
                effect.resource(),
                text + (effect.inferred() ? " (inferred from the wire)." : "."),
                entries.stream().distinct().sorted().toList(),
                mayRead
                        ? "If this request only reads, say so: explorer.readOnly(" + new TextNode(change.place()) + ")"
                        : kind.adviceAbout(change),
                mayRead ? List.of() : places);
    }

    Violation advising(String other) {
        return new Violation(kind, target, resource, message, entries, other, places, state);
    }

    /** For one that {@code allowing(...)} would only hide. */
    Violation withoutPlaces() {
        return new Violation(kind, target, resource, message, entries, advice, List.of(), state);
    }

    public Violation beside(List<Contrast> contrasts) {
        return new Violation(kind, target, resource, message, entries, advice, places, contrasts);
    }

    /** The same, where it comes of a webhook or a job that ran in the middle of other work. */
    public Violation asRaceWith(Party rival) {
        String remedy = rival == Party.WEBHOOK
                ? "A webhook may come before the reply, twice, or beside another. Answer 503 until its record is there, and let a unique index, a lock or a version decide."
                : "A job may run at any moment, and on two instances at once. Have it claim each record by a lock or an update with its condition in it, and send with a key.";
        return new Violation(Kind.RACE_ANOMALY, target, resource, message, entries, remedy, places, state);
    }

    @Override
    public String toString() {
        return kind.word() + " at " + target + ": " + message;
    }
}
