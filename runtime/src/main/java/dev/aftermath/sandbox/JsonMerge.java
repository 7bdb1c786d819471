package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** What declared resources do with JSON. */
public final class JsonMerge {
    private JsonMerge() {}

    /** Applies a merge patch (RFC 7396) to {@code target} itself. */
    public static ObjectNode merge(ObjectNode target, JsonNode patch) {
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            String name = field.getKey();
            if (field.getValue().isNull()) {
                target.remove(name);
            } else if (field.getValue().isObject()) {
                ObjectNode old = target.get(name) instanceof ObjectNode object ? object : target.objectNode();
                target.set(name, merge(old, field.getValue()));
            } else {
                target.set(name, field.getValue());
            }
        }
        return target;
    }

    /** Sets the fields that the record lacks. A null counts as lacking: that is how most clients write an unset field. */
    static void fill(ObjectNode record, JsonNode fields) {
        for (Map.Entry<String, JsonNode> field : fields.properties()) {
            if (!record.hasNonNull(field.getKey())) {
                record.set(field.getKey(), field.getValue());
            }
        }
    }
}
