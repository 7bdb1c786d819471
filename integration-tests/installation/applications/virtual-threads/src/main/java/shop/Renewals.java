package shop;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/renewals")
@RunOnVirtualThread
public class Renewals {
    private final Set<String> renewed = ConcurrentHashMap.newKeySet();
    private final ReentrantLock lock = new ReentrantLock();

    @RestClient
    PaymentClient payments;

    @POST
    @Path("/checked/{id}")
    public void checked(String id) {
        if (!renewed.contains(id)) {
            payments.charge(UUID.randomUUID().toString(), new Order(id));
            renewed.add(id);
        }
    }

    @POST
    @Path("/locked/{id}")
    public void locked(String id) {
        lock.lock();
        try {
            checked(id);
        } finally {
            lock.unlock();
        }
    }
}
