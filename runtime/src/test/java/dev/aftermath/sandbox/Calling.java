package dev.aftermath.sandbox;

import dev.aftermath.Sandbox.Reply;
import dev.aftermath.Sandbox.Request;
import dev.aftermath.check.Histories;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.history.Field;
import dev.aftermath.history.Recorder;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.sandbox.api.Idempotency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends requests to a sandbox. In bodies and replies, ' stands for a quotation mark. */
abstract class Calling {
    static final String FORM = "Content-Type: application/x-www-form-urlencoded";

    final Recorder recorder = new Recorder(Histories.empty());
    DeclaredSandbox sandbox;

    void start(Api api, Idempotency keys, Declaration... declared) {
        sandbox = new DeclaredSandbox("shop", "custom:shop", api, List.of(declared), null, keys, recorder);
    }

    static Declaration declared(String name, String path, Map<String, String> defaults, String... identity) {
        List<Field> fields = Stream.of(identity).map(Field::new).toList();
        return new Declaration("shop." + name, path, fields, Optional.empty(), false, Optional.empty(), defaults);
    }

    Reply send(String line, String body, String... headers) {
        String[] words = line.split(" ", 2);
        Map<String, String> named = Stream.of(headers)
                .map(header -> header.split(": ", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        return sandbox.handle(new Request(words[0], words[1], named, body.replace('\'', '"'), 5));
    }

    String text(String line, String body, String... headers) {
        Reply reply = send(line, body, headers);
        return reply.status() + " " + reply.body().toString().replace('"', '\'');
    }

    int status(String line, String body, String... headers) {
        return send(line, body, headers).status();
    }

    List<RecordChange> effects() {
        return recorder.history().events(RecordChange.class);
    }
}
