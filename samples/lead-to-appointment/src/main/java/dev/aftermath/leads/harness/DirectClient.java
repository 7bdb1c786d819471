package dev.aftermath.leads.harness;

import dev.aftermath.appointments.DirectEngine;
import dev.aftermath.appointments.Service;
import dev.aftermath.leads.worker.CalendarClient;
import dev.aftermath.leads.worker.CrmClient;
import dev.aftermath.leads.worker.Items;
import dev.aftermath.leads.worker.NotificationsClient;
import dev.aftermath.leads.worker.RefusedException;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Write;
import jakarta.ws.rs.ProcessingException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of the worker's clients on the direct engine. It fails with the exceptions that the REST client throws. */
record DirectClient(DirectEngine engine, Service service) implements CrmClient, CalendarClient, NotificationsClient {

    static Services of(DirectEngine engine) {
        return new Services(
                new DirectClient(engine, Service.CRM),
                new DirectClient(engine, Service.CALENDAR),
                new DirectClient(engine, Service.NOTIFICATIONS));
    }

    @Override
    public Items find(String lead) {
        return send("GET", lead, Map.of(), null);
    }

    @Override
    public Items put(String lead, String key, Write write) {
        return send("PUT", lead, Map.of(KEY, key), write);
    }

    @Override
    public Items delete(String lead, String key, Write write) {
        return send("DELETE", lead, Map.of(KEY, key), write);
    }

    @Override
    public Items post(@Nullable String mode, Write write) {
        return send("POST", null, mode == null ? Map.of() : Map.of(MODE, mode), write);
    }

    private Items send(String method, @Nullable String lead, Map<String, String> headers, @Nullable Write write) {
        DirectEngine.Reply reply;
        try {
            reply = engine.send(service, method, lead, headers, write);
        } catch (UncheckedIOException lost) {
            throw new ProcessingException(lost);
        }
        if (reply.status() >= 400) {
            throw new RefusedException(
                    reply.status(), reply.headers().get("Retry-After").orElse(null));
        }
        return new Items(reply.body()
                .path("items")
                .valueStream()
                .map(row -> new Items.Item(
                        row.path("id").asText(), row.path("status").textValue()))
                .toList());
    }
}
