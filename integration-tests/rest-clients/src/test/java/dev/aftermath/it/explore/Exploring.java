package dev.aftermath.it.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Exploration;
import dev.aftermath.Explorer;
import jakarta.inject.Inject;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** The explorer and four real REST Clients. Each test's operation is a small application, right or wrong. */
abstract class Exploring {
    static final String CARDS = "rest-client:cards";
    static final String ROOMS = "rest-client:rooms";

    @Inject
    Explorer explorer;

    @Inject
    Effects effects;

    @RestClient
    Records.Cards cards;

    @RestClient
    Records.SpareCards spareCards;

    @RestClient
    Records.Rooms rooms;

    @RestClient
    Records.Remote remote;

    /** The reply's status, 200 for any success, or 0 for no reply. */
    static int status(Runnable call) {
        try {
            call.run();
            return 200;
        } catch (WebApplicationException refused) {
            return refused.getResponse().getStatus();
        } catch (ProcessingException lost) {
            return 0;
        }
    }

    static boolean works(Runnable call) {
        return status(call) == 200;
    }

    /** Stops at the first failure, and doesn't pretend to know the outcome. */
    static Claim honestly(Runnable calls) {
        return works(calls) ? Claim.SUCCEEDED : Claim.UNKNOWN;
    }

    static List<String> found(Exploration exploration) {
        assertThat(exploration.complete()).as("%s", exploration).isTrue();
        return exploration.findings().stream().map(Object::toString).toList();
    }
}
