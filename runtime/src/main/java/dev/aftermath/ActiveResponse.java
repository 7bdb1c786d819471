package dev.aftermath;

/** An active fault that makes up an HTTP reply. Each refinement applies to the calls that come after it. */
public interface ActiveResponse extends ActiveFault {

    ActiveResponse body(String body);

    /** A body of this many filler bytes, streamed so that any length fits in memory. */
    ActiveResponse bodyOfLength(long bytes);

    ActiveResponse contentType(String contentType);

    ActiveResponse header(String name, String value);

    @Override
    ActiveResponse withoutCleanup();
}
