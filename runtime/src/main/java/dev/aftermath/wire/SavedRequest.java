package dev.aftermath.wire;

import java.util.ArrayList;
import java.util.List;
import org.jboss.logging.Logger;

/** A request that is kept to be sent later. */
final class SavedRequest {

    private static final long MAX_BYTES = 64L << 20;
    private static final Logger LOG = Logger.getLogger(SavedRequest.class);

    private final Exchange exchange;
    private final List<Fragment> fragments = new ArrayList<>();
    private long bytes;

    SavedRequest(Exchange exchange) {
        this.exchange = exchange;
        // The list alone, since the connection may outlive the test and must not hold its history.
        List<Fragment> unsent = fragments;
        exchange.connection.closed().thenRun(() -> discard(unsent));
    }

    /** Takes over the fragment. Past the limit it resets the connection instead, so that the fault doesn't strike. */
    void add(Fragment fragment) {
        fragments.add(fragment);
        bytes += fragment.size();
        if (bytes > MAX_BYTES) {
            LOG.errorf(
                    "A request to %s is over 64 MiB, which is too large to deliver late or twice.",
                    exchange.call().target());
            exchange.connection.reset();
        }
    }

    void send() {
        List<Fragment> all = List.copyOf(fragments);
        fragments.clear();
        all.forEach(exchange::toUpstream);
        exchange.connection.wake();
    }

    private static void discard(List<Fragment> fragments) {
        fragments.forEach(Fragment::release);
        fragments.clear();
    }
}
