package dev.aftermath.effect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Event;
import dev.aftermath.redact.Secrets;
import java.util.List;

/**
 * A change of one record, at the moment of its commit. Its nodes may be shared with a store, so nobody changes them.
 *
 * @param callId the {@link CallRecord#id} of the call that committed it, or 0 where it passed no proxy
 * @param live how many records with its identity are live after it, where the store knows identities. Otherwise 0
 */
public record RecordChange(
        Origin origin, Effect.Kind kind, RecordId id, long callId, JsonNode before, JsonNode after, int live)
        implements Event, Effect {

    /** From two readings of a record, of which one may be a missing node. */
    public static RecordChange between(Origin origin, RecordId id, CallRecord call, JsonNode before, JsonNode after) {
        Effect.Kind kind = before.isMissingNode()
                ? Effect.Kind.CREATE
                : after.isMissingNode() ? Effect.Kind.CANCEL : Effect.Kind.UPDATE;
        return new RecordChange(origin, kind, id, call.id(), before, after, 0);
    }

    public static RecordChange created(Origin origin, RecordId id, CallRecord call, JsonNode record) {
        return new RecordChange(origin, Effect.Kind.CREATE, id, call.id(), MissingNode.getInstance(), record, 0);
    }

    @Override
    public String target() {
        return origin.target();
    }

    @Override
    public String resource() {
        return origin.resource();
    }

    @Override
    public String identity() {
        return id.identity();
    }

    @Override
    public boolean inferred() {
        return origin.is(Origin.Trait.INFERRED);
    }

    public String shownIdentity() {
        if (!inferred()) {
            return origin.show(identity());
        }
        // It is a path, whose template is the resource's, with a variable more for a record.
        String path = identity().split(" ", 2)[0];
        boolean namesRecord = path.replaceFirst("/?(\\?.*)?$", "").split("/", -1).length
                > resource().split("/", -1).length;
        return Secrets.path("GET " + resource() + (namesRecord ? "/{id}" : ""), path);
    }

    /** Equal for all changes of one record. */
    public List<String> record() {
        return List.of(target(), resource(), id.key());
    }

    /** Equal for all changes of the records of one identity. */
    public List<String> subject() {
        return List.of(target(), resource(), identity());
    }

    /** Leaves out the records, which may hold credentials. */
    @Override
    public String toString() {
        return kind + " " + resource() + " " + shownIdentity() + " at " + target() + (inferred() ? " (inferred)" : "");
    }
}
