package dev.aftermath.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.history.Json;
import dev.aftermath.sandbox.api.Input;
import dev.aftermath.sandbox.schema.Schema;
import dev.aftermath.sandbox.schema.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists of records, bare or in a vendor's envelope. The first page holds them all. */
final class Listing {
    private Listing() {}

    static boolean isList(Schema reply, String collection) {
        return reply.type().equals("array")
                || listField(reply, collection, true).isPresent();
    }

    /** The schema of one record in a list. Any other reply is its own. */
    static Schema elementOf(Schema reply, String collection) {
        return reply.type().equals("array")
                ? reply.element(0).usual()
                : listField(reply, collection, true)
                        .map(list -> elementOf(reply.field(list).usual(), collection))
                        .orElse(reply);
    }

    /** The field of an envelope that is the list, or that holds it. */
    private static Optional<String> listField(Schema envelope, String collection, boolean mayNest) {
        if (envelope.fields().contains("id")) {
            return Optional.empty();
        }
        return envelope.fields().stream()
                .filter(name -> !name.matches("(?i)_?(links|errors|warnings|included|sort)"))
                .filter(name -> {
                    Schema field = envelope.field(name).usual();
                    return field.type().equals("array")
                            ? field.element(0).usual().type().matches("object|")
                            : mayNest && listField(field, collection, false).isPresent();
                })
                .min(Comparator.comparing((String name) ->
                                !envelope.field(name).usual().type().equals("array"))
                        .thenComparing(name -> !name.matches("data|items|results|records|content|values?")
                                && !Words.plain(collection).endsWith(Words.plain(name))));
    }

    static JsonNode of(List<JsonNode> records, RecordType type, Schema reply) {
        Optional<String> list = listField(reply, type.name(), true);
        if (list.isEmpty()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(records.stream()
                            .map(record -> type.shown(record, reply.element(0).usual()))
                            .toList());
        }
        ObjectNode envelope = Json.object();
        for (String name : reply.fields()) {
            String plain = Words.plain(name);
            if (plain.matches("total(count|items|elements|results|size)?|count")) {
                envelope.put(name, records.size());
            } else if (plain.matches("(has|is)?(more|next|truncated)(pages?)?|totalpages")) {
                envelope.set(name, Json.read(plain.equals("totalpages") ? "1" : "false"));
            }
        }
        envelope.remove(reply.fields().stream()
                .filter(name -> envelope.has(name) && !reply.field(name).accepts(envelope.get(name)))
                .toList());
        return envelope.set(
                list.get(), of(records, type, reply.field(list.get()).usual()));
    }

    /** How many records a query skips, so that a client that reads until a page is empty comes to an end. */
    static long skipped(Map<String, List<String>> query, Input input) {
        long skipped = 0;
        for (Map.Entry<String, List<String>> parameter : query.entrySet()) {
            String name = Words.plain(parameter.getKey());
            String value = parameter.getValue().get(0);
            long number = Json.orText(value).asLong();
            if (name.matches("offset|skip")) {
                skipped = Math.max(skipped, number);
            } else if (name.matches("page(number)?") && number > firstPage(input, parameter.getKey())) {
                skipped = Long.MAX_VALUE;
            } else if (name.equals("startingafter") && !value.isEmpty()) {
                skipped = Long.MAX_VALUE;
            }
        }
        return skipped;
    }

    private static long firstPage(Input input, String name) {
        Schema page =
                input.parameter("query", name).map(Input.Parameter::schema).orElse(Schema.ANY);
        return page.get("default").asLong(page.get("minimum").asLong(1));
    }
}
