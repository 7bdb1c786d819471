package dev.aftermath;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One request and its reply, as the proxy saw them. */
public interface Call {

    /** The target's name, such as {@code rest-client:inventory}. */
    String target();

    /** The protocol's own word for it, with the client's path template: {@code POST /charges/{id}/refund}. */
    String operation();

    /** The concrete path and query, relative to the client's base URL. Empty where the protocol has none. */
    String path();

    /** A request header, in any case. Several lines with one name are joined by commas. */
    Optional<String> header(String name);

    /** The request's body as UTF-8 text: its first 64 KiB. */
    String body();

    /** Whether {@link #body()} is only the start of the body. */
    boolean bodyCut();

    /** The length and checksum of the request's whole body, less its boundaries if it is multipart. */
    String fingerprint();

    /** The status that the client was sent, or 0 for no reply. */
    int status();

    boolean reachedUpstream();

    Instant startedAt();

    /** From the request's first byte to the end of the call, or zero while it is in flight. */
    Duration duration();
}
