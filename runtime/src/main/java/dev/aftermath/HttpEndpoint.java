package dev.aftermath;

/** Some calls of a dependency that speaks HTTP. */
public interface HttpEndpoint extends Endpoint {

    /** Requests with this method and path. The path is relative to the client's base URL, and may be a {@code @Path} template. */
    HttpEndpoint requests(String method, String path);

    @Override
    HttpEndpoint calls(String operation);

    @Override
    HttpEndpoint writes();

    @Override
    HttpEndpoint onOpenConnections();

    @Override
    HttpEndpoint forFirst(int n);

    @Override
    HttpEndpoint every(int n);

    @Override
    HttpEndpoint after(int n);

    /** The client gets this status. The upstream never sees the call, and need not be running. */
    ActiveResponse respondsWith(int status);

    /** The upstream applies the call and answers. The client gets this status instead. */
    ActiveResponse commitsThenRespondsWith(int status);
}
