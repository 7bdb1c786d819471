package dev.aftermath.effect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.history.Digest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The names that a record goes by.
 *
 * @param key unique in its resource. A record whose key continues another's after a slash is a part of that one.
 * @param identity what makes two records the same thing to the business
 * @param fingerprint equal for the records that a request and its retry make
 * @param issued the id by which other records refer to it, or empty
 */
public record RecordId(String key, String identity, String fingerprint, String issued) {

    /** For a record that can't be made twice. */
    public static RecordId unique(String key) {
        return new RecordId(key, key, key, "");
    }

    /** For a row or a document, whose key is in these fields. A retry may draw another key, and come at another time. */
    public static RecordId of(JsonNode record, List<String> keyFields) {
        String key =
                keyFields.stream().map(field -> Values.text(record.path(field))).collect(joining(", "));
        Map<String, String> rest = new TreeMap<>(Values.of(record));
        rest.entrySet().removeIf(field -> keyFields.contains(field.getKey()) || Values.isTime(field.getValue()));
        String fingerprint = rest.isEmpty() ? key : Digest.of(UTF_8.encode(rest.toString()));
        return new RecordId(key, key, fingerprint, keyFields.size() == 1 ? key : "");
    }

    public RecordId withKey(String other) {
        return new RecordId(other, identity.isEmpty() ? fingerprint : identity, fingerprint, issued);
    }
}
