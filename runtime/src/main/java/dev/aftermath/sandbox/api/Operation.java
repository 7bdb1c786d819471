package dev.aftermath.sandbox.api;

import dev.aftermath.history.PathTemplate;
import dev.aftermath.sandbox.schema.Schema;
import java.util.Map;

/** One kind of request, and its replies. */
public record Operation(String method, PathTemplate path, Input input, Output output) {

    /** Takes any request, and answers with the usual statuses. */
    public static Operation plain(String method, PathTemplate path, Schema reply) {
        Output.Content content = new Output.Content(Output.JSON, reply);
        return new Operation(
                method,
                path,
                Input.ANY,
                new Output(
                        method.equals("DELETE") && reply.equals(Schema.ANY)
                                ? Map.of("204", Output.Content.NONE)
                                : Map.of("200", content, "201", content)));
    }
}
