package dev.aftermath.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.history.Digest;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Conditional requests (RFC 9110, section 13). Records have no modification date, so the headers with dates are ignored. */
final class Preconditions {
    static final String ETAG = "ETag";

    // A tag may hold a comma, so a list is not split at them.
    private static final Pattern TAG = Pattern.compile("(W/)?(\"[^\"]*\")");

    private Preconditions() {}

    /** A strong entity tag. */
    static String tagOf(Object content) {
        return '"' + Digest.of(UTF_8.encode(content.toString())) + '"';
    }

    /**
     * The reply to a request whose precondition is false, in the order of section 13.2.2.
     *
     * @param current the tag of what the request is about, or nothing where that doesn't exist
     */
    static Optional<Reply> failure(Request request, Supplier<Optional<String>> current) {
        if (request.header("If-Match")
                .filter(tags -> !matches(tags, current.get(), false))
                .isPresent()) {
            return Optional.of(Reply.error(412, "If-Match names no current version of " + request.path() + "."));
        }
        return request.header("If-None-Match")
                .filter(tags -> matches(tags, current.get(), true))
                .map(tags -> request.method().matches("GET|HEAD")
                        ? Reply.of(304).header(ETAG, current.get().orElseThrow())
                        : Reply.error(412, "If-None-Match names the current version of " + request.path() + "."));
    }

    private static boolean matches(String tags, Optional<String> current, boolean weakly) {
        return current.isPresent()
                && (tags.strip().equals("*")
                        || TAG.matcher(tags)
                                .results()
                                .anyMatch(
                                        tag -> tag.group(2).equals(current.get()) && (weakly || tag.group(1) == null)));
    }
}
