package dev.aftermath.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import dev.aftermath.redact.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An effect, at the moment of its commit. Its nodes are shared with the store, so nobody changes them.
 *
 * @param callId the {@link CallRecord#id} of the call that caused it, or 0 where it passed no proxy
 * @param liveBefore the identity's live records just before, oldest first
 * @param liveAfter the identity's live records just after, oldest first
 */
public record Committed(
        Origin origin,
        Effect.Kind kind,
        String identity,
        long callId,
        JsonNode before,
        JsonNode after,
        List<JsonNode> liveBefore,
        List<JsonNode> liveAfter)
        implements Event, Effect {
    /**
     * Where effects happen.
     *
     * @param version the field that orders a record's versions, if there is one
     * @param secretIdentity whether a record's identity is likely to be a credential
     */
    public record Origin(
            String target, String resource, @Nullable Field version, boolean inferred, boolean secretIdentity) {
        public Origin(String target, String resource, @Nullable Field version, boolean inferred) {
            this(target, resource, version, inferred, false);
        }

        /** An identity as a message or a report may show it. */
        public String show(String identity) {
            return secretIdentity ? Secrets.MASK : Secrets.url(identity);
        }
    }

    /** Whether a database or a mail server reported it. All other resources are paths. */
    public boolean ofRows() {
        return inferred() && !resource().startsWith("/");
    }

    public String shownIdentity() {
        return origin.show(identity);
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
    public boolean inferred() {
        return origin.inferred();
    }

    /** Leaves out the records, which may hold credentials. */
    @Override
    public String toString() {
        return kind + " " + resource() + " " + shownIdentity() + " at " + target() + (inferred() ? " (inferred)" : "");
    }
}
