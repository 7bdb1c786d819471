package dev.aftermath;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A stand-in for a REST dependency. A bean of this type adds behaviour to the resources that configuration declares or generates.
 *
 * <p>It may block, and may be called from several threads at once. A repeated {@code Idempotency-Key} never reaches it.
 */
public interface Sandbox {
    /** The config key of the REST Client that it stands in for, or the name of a declared HTTP target. */
    String name();

    /** Answers a request. To commit an effect, or to leave the request alone, hand it or another to {@code declared}. */
    Reply handle(Request request, Handler declared);

    /** Forgets the bean's own state. Called before each test and each trial. */
    default void reset() {}

    /** Request in, reply out. */
    @FunctionalInterface
    interface Handler {
        Reply handle(Request request);
    }

    /**
     * A whole request.
     *
     * @param uri the path and query as on the wire, relative to the client's base URL
     * @param callId the call that its effects are credited to, or 0 where it passed no proxy
     */
    record Request(String method, String uri, Map<String, String> headers, String body, long callId) {
        // Amounts come back as they were sent: 10.50 stays 10.50.
        private static final ObjectMapper JSON = JsonMapper.builder()
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();

        public Request {
            Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            anyCase.putAll(headers);
            headers = Collections.unmodifiableMap(anyCase);
        }

        /** The path with no query, still percent-encoded. */
        public String path() {
            return uri.split("\\?", 2)[0];
        }

        /** The query's parameters, decoded. */
        public Map<String, List<String>> query() {
            return Forms.parameters(uri.substring(Math.min(uri.length(), path().length() + 1)));
        }

        public Optional<String> header(String name) {
            return Optional.ofNullable(headers.get(name));
        }

        /** A fresh copy of the body as JSON, or a missing node where it isn't. */
        public JsonNode json() {
            return read(body);
        }

        /**
         * A fresh copy of the body as JSON, be it JSON, a URL-encoded form or a multipart one. It is a missing node for any
         * other. A form's values are texts, and {@code metadata[order_id]} is a field of the object {@code metadata}.
         */
        public JsonNode fields() {
            String type = header("Content-Type").orElse("");
            JsonNode json = json();
            if (json.isContainerNode()) {
                return json;
            }
            if (type.matches("(?i)application/x-www-form-urlencoded.*")) {
                return Forms.urlEncoded(body);
            }
            return type.matches("(?i)multipart/.*") ? Forms.multipart(type, body, Request::read) : json;
        }

        private static JsonNode read(String text) {
            try {
                return JSON.readTree(text);
            } catch (JsonProcessingException notJson) {
                return MissingNode.getInstance();
            }
        }

        /** Another request on behalf of the same call. */
        public Request as(String otherMethod, String otherUri, String otherBody) {
            return new Request(otherMethod, otherUri, headers, otherBody, callId);
        }

        /** Leaves out the query, the headers and the body, which may hold credentials. */
        @Override
        public String toString() {
            return method + " " + path();
        }
    }

    /** A reply. A missing node stands for no body. A text is sent as it is where a {@code Content-Type} says it is not JSON. */
    record Reply(int status, JsonNode body, Map<String, String> headers) {
        public Reply {
            if (status < 200 || status > 599) {
                throw new IllegalArgumentException("A reply's status must be from 200 to 599, but was " + status + ".");
            }
            headers = Map.copyOf(headers);
        }

        public static Reply of(int status) {
            return of(status, MissingNode.getInstance());
        }

        /** Takes a {@code JsonNode}, or anything that Jackson can write, such as a map or a record. */
        public static Reply of(int status, Object body) {
            return new Reply(status, body instanceof JsonNode node ? node : Request.JSON.valueToTree(body), Map.of());
        }

        /** A reply whose body is <code>{"error": message}</code>. */
        public static Reply error(int status, String message) {
            return of(status, Map.of("error", message));
        }

        public Reply header(String name, String value) {
            Map<String, String> more = new HashMap<>(headers);
            more.put(name, value);
            return new Reply(status, body, more);
        }
    }
}
