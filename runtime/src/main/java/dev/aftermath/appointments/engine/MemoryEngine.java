package dev.aftermath.appointments.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.aftermath.Sandbox;
import dev.aftermath.appointments.DirectEngine;
import dev.aftermath.appointments.DirectEngine.Reply;
import dev.aftermath.appointments.Run;
import dev.aftermath.appointments.Scenario;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.Worker;
import dev.aftermath.appointments.format.Json;
import dev.aftermath.appointments.services.Sandboxes;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.history.RequestHead;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link DirectEngine}'s replays: it strikes and records each call as a proxy would. */
public final class MemoryEngine implements DirectEngine.Provider {
    private record Running(Replay replay, ReplayEnvironment environment) {}

    private volatile @Nullable Running running;

    @Override
    public synchronized Run replay(Scenario scenario, Worker worker) {
        Recorder recorder = new Recorder(History.whole(new LogicalTime()));
        Map<Service, Injector> injectors = new EnumMap<>(Service.class);
        Stream.of(Service.values())
                .forEach(service -> injectors.put(service, new Injector(service.word(), recorder, Set.of())));
        ReplayEnvironment environment = new ReplayEnvironment(
                "deterministic-memory",
                true,
                recorder,
                new Sandboxes(Service::word, recorder),
                service -> requireNonNull(injectors.get(service)),
                UnaryOperator.identity());
        Replay replay = new Replay(scenario, worker, environment);
        running = new Running(replay, environment);
        try {
            return replay.run();
        } finally {
            running = null;
        }
    }

    @Override
    public Reply send(
            Service service,
            String method,
            @Nullable String leadId,
            Map<String, String> headers,
            @Nullable Object body) {
        Running now = running;
        if (now == null) {
            throw new IllegalStateException(
                    "No replay is running on this engine. Give the worker's clients the engine whose replay() you call.");
        }
        now.replay().dieIfCrashed();
        String path = leadId == null
                ? "/items"
                : "/items/" + URLEncoder.encode(leadId, UTF_8).replace("+", "%20");
        byte[] bytes = bytes(body);
        Injector injector = now.environment().injectors().apply(service);
        CallRecord call = now.environment()
                .recorder()
                .history()
                .begin(
                        injector.target(),
                        new RequestHead(
                                method, path, method, !method.equals("GET"), Headers.of(Map.copyOf(headers)), 0));
        call.requestBody().append(ByteBuffer.wrap(bytes));
        Decision decision = injector.decide(call);
        Reply reply;
        if (decision != null && decision.action() instanceof Action.RespondsWith responds) {
            reply = new Reply(responds.reply().status(), responds.reply().head().headers(), MissingNode.getInstance());
        } else {
            call.markReachedUpstream();
            Sandbox.Reply answer = now.environment()
                    .sandboxes()
                    .handle(service, new Sandbox.Request(method, path, headers, new String(bytes, UTF_8), call.id()));
            // A copy, since the sandbox's nodes are its state.
            reply = new Reply(
                    answer.status(), Headers.of(answer.headers()), answer.body().deepCopy());
            call.upstreamAnswered(new CallRecord.ReplyHead(reply.status(), reply.headers()));
        }
        if (decision != null) {
            decision.fault().strike(call);
        }
        requireNonNull(injector.gate())
                .before(call, decision)
                .toCompletableFuture()
                .join();
        boolean lost = decision != null && decision.action() == Action.Delivery.LOSES_REPLY;
        if (!lost) {
            call.clientAnswered(new CallRecord.ReplyHead(reply.status(), reply.headers()));
        }
        call.finish();
        now.replay().dieIfCrashed();
        if (lost) {
            throw new UncheckedIOException(
                    new EOFException("The connection to " + service.word() + " closed with no reply"));
        }
        return reply;
    }

    private static byte[] bytes(@Nullable Object body) {
        try {
            return body == null ? new byte[0] : Json.MAPPER.writeValueAsBytes(body);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Jackson can't write the request's body: " + e.getOriginalMessage(), e);
        }
    }
}
