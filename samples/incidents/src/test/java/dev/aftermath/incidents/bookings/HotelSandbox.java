package dev.aftermath.incidents.bookings;

import dev.aftermath.Sandbox;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.Set;

/** Adds revoking to the declared bookings. */
@Singleton
class HotelSandbox implements Sandbox {
    private final Set<String> revoked = new HashSet<>();

    @Override
    public String name() {
        return "hotel";
    }

    @Override
    public synchronized Reply handle(Request request, Handler declared) {
        if (request.path().endsWith("/revoke")) {
            String booking = request.path().replaceFirst("/revoke$", "");
            revoked.add(booking);
            declared.handle(request.as("DELETE", booking, ""));
            return Reply.of(204);
        }
        return revoked.contains(request.path()) ? Reply.error(410, "revoked") : declared.handle(request);
    }

    @Override
    public synchronized void reset() {
        revoked.clear();
    }
}
