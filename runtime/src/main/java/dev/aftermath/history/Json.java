package dev.aftermath.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;

/** Reads the JSON of bodies and records. Decimals stay exact, so that 10.50 is the same amount wherever it was read. */
public final class Json {

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Json() {}

    /** A missing node where the text is not JSON. */
    public static JsonNode read(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** The object, array or number that a text holds, or else the text itself. */
    public static JsonNode orText(String text) {
        JsonNode parsed = !text.isEmpty() && "{[-0123456789".indexOf(text.charAt(0)) >= 0
                ? read(text)
                : MissingNode.getInstance();
        return parsed.isMissingNode() ? TextNode.valueOf(text) : parsed;
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }
}
