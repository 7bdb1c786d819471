package dev.aftermath.sandbox.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.history.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Candidates for a plain value, the most plausible first. They are the same in every run, and not all of them fit. */
public final class Samples {
    private static final Instant PAST = Instant.parse("2025-01-01T00:00:00Z");
    private static final Instant FUTURE = Instant.parse("2037-01-01T00:00:00Z");
    private static final int RANDOM_CHARACTERS_OF_AN_ID = 12;

    private Samples() {}

    /** Another {@code variant} gives other values. */
    static Stream<JsonNode> of(Schema schema, String name, int variant) {
        List<JsonNode> constants = schema.constants();
        if (!constants.isEmpty()) {
            return constants.stream().sorted(comparingInt(value -> Words.rankAsOutcome(value.asText())));
        }
        return switch (schema.type()) {
            case "boolean" -> Stream.of(BooleanNode.valueOf(Words.isUsuallyTrue(name)));
            case "integer", "number" -> numbers(schema, usualNumber(schema, name) + variant);
            default -> texts(schema, usualText(schema, name) + (variant == 0 ? "" : variant), 0, variant);
        };
    }

    /** Takes an id such as {@code charges-1}, and gives ids in other forms that are as unique as it is. */
    public static Stream<JsonNode> ids(Schema schema, String plain) {
        int dash = plain.lastIndexOf('-');
        long serial = Long.parseLong(plain.substring(dash + 1));
        // Each resource counts from a large number of its own, so that no id is taken for an amount or another
        // record's.
        long number = 1000L * (1000 + Math.floorMod(plain.substring(0, dash).hashCode(), 9000)) + serial;
        if (schema.type().matches("integer|number")) {
            return Stream.concat(
                    Stream.of(number, serial + schema.get("minimum").asLong()).map(Samples::number),
                    numbers(schema, serial));
        }
        String usual = schema.get("format").asText().equals("uuid") ? uuid(plain) : plain;
        return Stream.concat(
                texts(schema, usual, RANDOM_CHARACTERS_OF_AN_ID, number)
                        .filter(id -> id.asText().contains(usual)
                                || !schema.get("pattern").isMissingNode()),
                Stream.of(number, serial).map(id -> new TextNode(id.toString())));
    }

    private static JsonNode number(Number value) {
        return Json.read(value.toString());
    }

    private static long usualNumber(Schema schema, String name) {
        if (schema.get("format").asText().equals("unix-time")) {
            return time(name).getEpochSecond();
        }
        return Words.isExpiry(name) ? 3600 : Words.isUsuallyAbsent(name) ? 0 : 1;
    }

    /** The usual number, and then those at and between the bounds. */
    private static Stream<JsonNode> numbers(Schema schema, long usual) {
        List<BigDecimal> bounds = Stream.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
                .flatMap(schema::all)
                .filter(JsonNode::isNumber)
                .map(JsonNode::decimalValue)
                .toList();
        JsonNode multiple = schema.get("multipleOf");
        BigDecimal step = multiple.asDouble() > 0 ? multiple.decimalValue() : BigDecimal.ONE;
        Stream<BigDecimal> onSteps = Stream.concat(Stream.of(BigDecimal.valueOf(usual)), bounds.stream())
                .map(near -> near.divide(step, 0, RoundingMode.CEILING).multiply(step))
                .flatMap(near -> Stream.of(near, near.add(step), near.subtract(step)));
        Stream<BigDecimal> between =
                bounds.stream().skip(1).map(upper -> upper.add(bounds.get(0)).multiply(new BigDecimal("0.5")));
        return Stream.concat(onSteps, between).map(value -> Json.read(value.toPlainString()));
    }

    private static Instant time(String name) {
        return Words.isExpiry(name) ? FUTURE : PAST;
    }

    private static String usualText(Schema schema, String name) {
        return switch (schema.get("format").asText()) {
            case "date-time" -> time(name).toString();
            case "date" -> time(name).toString().substring(0, 10);
            case "time" -> "00:00:00Z";
            case "duration" -> "PT1H";
            case "uuid" -> uuid(name);
            case "email", "idn-email" -> "sandbox@example.invalid";
            case "uri", "url", "iri", "uri-reference" -> "https://example.invalid/";
            case "hostname" -> "example.invalid";
            case "ipv4" -> "192.0.2.1";
            case "ipv6" -> "2001:db8::1";
            case "byte" -> "AA==";
            default -> Words.usualText(name);
        };
    }

    private static String uuid(String seed) {
        return UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString();
    }

    private static Stream<JsonNode> texts(Schema schema, String usual, int variety, long seed) {
        int least = schema.all("minLength").mapToInt(JsonNode::asInt).max().orElse(0);
        int most = schema.all("maxLength").mapToInt(JsonNode::asInt).min().orElse(Integer.MAX_VALUE);
        String padded = usual + "x".repeat(Math.max(0, least - usual.length()));
        Stream<String> byPattern =
                schema.all("pattern").flatMap(regex -> Patterns.samples(regex.asText(), variety, least, seed));
        return Stream.concat(
                        Stream.of(padded),
                        Stream.concat(byPattern, Stream.of(padded.substring(0, Math.min(most, padded.length())))))
                .map(TextNode::new);
    }
}
