package dev.aftermath.quarkus.explore;

import dev.aftermath.effect.StoreObserver;
import dev.aftermath.effect.Unseen;
import dev.aftermath.history.Actor;
import dev.aftermath.history.Event;
import dev.aftermath.protocol.jdbc.JdbcTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Route;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notes in a trial's history where the application goes that no proxy can read, and refuses that on another host. */
final class UnseenTraffic implements ActorTracker.Destinations {

    private static final String DECLARE =
            "Declare it with quarkus.aftermath.targets.<name>.property and quarkus.aftermath.targets.<name>.protocol";

    private static final Pattern QUERY =
            Pattern.compile("(?is)([\\s(]++|/\\*.*?\\*/|--[^\\n]*+)*+(select|values|with|show|set)\\b");
    // A query may have one within it, or after it.
    private static final Pattern WRITE = Pattern.compile("(?i)\\b(into|delete\\s+from|(?<!for\\s)update)\\s");
    private static final ThreadLocal<String> LENDER = ThreadLocal.withInitial(() -> "");

    private final Targets targets;
    private final ApplicationCode code;
    private final RealWrites realWrites;
    private final Map<Integer, ProxiedTarget> byPort = new ConcurrentHashMap<>();
    private final Set<String> noted = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String trialId;

    UnseenTraffic(Targets targets, ApplicationCode code, RealWrites realWrites) {
        this.targets = targets;
        this.code = code;
        this.realWrites = realWrites;
    }

    void follow(@Nullable String trial) {
        noted.clear();
        trialId = trial;
    }

    @Override
    public void reach(InetSocketAddress remote, @Nullable Actor actor) throws IOException {
        boolean loopback = !remote.isUnresolved() && remote.getAddress().isLoopbackAddress();
        ProxiedTarget target = loopback ? byPort.computeIfAbsent(remote.getPort(), this::owner) : null;
        if (target != null) {
            // Bytes may also come from a connection that is not the pool's.
            boolean opaque = target.whyNoCalls().isPresent() || target instanceof JdbcTarget;
            if (opaque && (isCaller(actor) || isApplication(actor))) {
                unreadable(target);
            }
        } else if (!(loopback && targets.isApplicationPort(remote.getPort()))
                && !StoreObserver.isReader()
                && isApplication(actor)) {
            undeclared(remote);
        }
    }

    /** This thread takes a connection from the pool of that target. */
    void borrows(String database) {
        LENDER.set(database);
    }

    /** This thread prepares or runs a statement. A database that has no calls matters once the application writes to it. */
    void runs(String sql, @Nullable Actor actor) {
        if (trialId == null
                || (QUERY.matcher(sql).lookingAt() && !WRITE.matcher(sql).find())) {
            return;
        }
        for (ProxiedTarget database : targets.named(LENDER.get())) {
            database.whyLeftAlone()
                    .or(database::whyNoCalls)
                    .filter(why -> isCaller(actor) || code.isOnStack())
                    .ifPresent(why -> targets.recorder().history().note(new Event.Unread(database.name(), why)));
        }
    }

    private boolean isApplication(@Nullable Actor actor) {
        return ActorTracker.NO_CALLER.equals(actor)
                || Actor.JOB.equals(actor)
                || (actor != null && isCaller(actor) && actor.inApplication())
                || code.isOnStack();
    }

    private boolean isCaller(@Nullable Actor actor) {
        return actor != null && actor.trialId().equals(trialId);
    }

    private @Nullable ProxiedTarget owner(int port) {
        return targets.proxied().stream()
                .filter(target -> target.proxy().owns(port))
                .findFirst()
                .orElse(null);
    }

    private void unreadable(ProxiedTarget target) throws IOException {
        Route route = target.proxy().route();
        if (route != null) {
            InetSocketAddress server = InetSocketAddress.createUnresolved(route.host(), route.port());
            if (realWrites.forbids(target.name(), server)) {
                throw new IOException(realWrites.note(
                        "the bytes for " + target.name() + ", which may hold writes",
                        server,
                        "Use a server on localhost or a Dev Service",
                        target.name()));
            }
        }
        if (trialId != null && !target.name().contains(":jdbc")) {
            targets.recorder()
                    .history()
                    .note(new Event.Unread(target.name(), target.whyNoCalls().orElse("")));
        }
    }

    private void undeclared(InetSocketAddress remote) throws IOException {
        String address = remote.getHostString() + ":" + remote.getPort();
        if (realWrites.forbids(address, remote)) {
            throw new IOException(realWrites.note(
                    "a connection to " + address + ", which passes no proxy", remote, DECLARE, remote.getHostString()));
        }
        if (trialId != null && noted.add(address)) {
            targets.recorder()
                    .history()
                    .append(new Unseen(
                            address, address, 0, "the application connects to it past every proxy. " + DECLARE));
        }
    }
}
