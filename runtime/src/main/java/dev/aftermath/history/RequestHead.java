package dev.aftermath.history;

import dev.aftermath.redact.Secrets;

/**
 * What is known of a request before its body.
 *
 * @param method the HTTP method, or the protocol's command
 * @param path the concrete path and query, relative to the client's base URL
 * @param operation the method and the path's template, or the command
 * @param write whether it may change the upstream's state
 * @param size its length on the wire, which counts towards the history's bound
 * @param housekeeping whether the client library sends it of its own accord, as a log-in or a heartbeat, and not in every run
 */
public record RequestHead(
        String method,
        String path,
        String operation,
        boolean write,
        Headers headers,
        int size,
        boolean housekeeping,
        Commit commit) {

    public RequestHead(String method, String path, String operation, boolean write, Headers headers, int size) {
        this(method, path, operation, write, headers, size, false, Commit.NONE);
    }

    /** The path and query as a report may show them. */
    public String shownPath() {
        return Secrets.path(operation, path);
    }

    /** The path with no query. */
    public String bare() {
        int query = path.indexOf('?');
        return query < 0 ? path : path.substring(0, query);
    }
}
