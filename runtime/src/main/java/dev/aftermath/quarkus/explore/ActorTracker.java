package dev.aftermath.quarkus.explore;

import static java.util.Objects.requireNonNullElse;

import dev.aftermath.history.Actor;
import dev.aftermath.history.RunId;
import dev.aftermath.probe.Probe;
import dev.aftermath.time.Actors;
import dev.aftermath.trial.Watchdog;
import dev.aftermath.wire.Network;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.AttributeKey;
import io.vertx.core.Context;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries each actor with its work: to the threads that it starts, to the tasks that it submits, from a request to the handler
 * of its reply, and from a socket to the server in this JVM that reads it. So it needs no knowledge of any client library.
 */
final class ActorTracker implements Actors, AutoCloseable {

    /** Hears where each thread connects or writes to. What it throws fails that attempt. */
    interface Destinations {
        void reach(InetSocketAddress remote, @Nullable Actor actor) throws IOException;
    }

    /** Goes with work that the application began of its own accord, as on a thread of its own. It is no trial's. */
    static final Actor NO_CALLER = new Actor("", RunId.BACKGROUND, 0, true);

    private static final AttributeKey<Actor> SENDER = AttributeKey.valueOf("aftermath-sender");
    private static final AttributeKey<Actor> SERVED = AttributeKey.valueOf("aftermath-served");

    private final ApplicationCode code;
    private final UnfinishedWork work;
    private final IntPredicate applicationPorts;
    private final Destinations destinations;

    @SuppressWarnings("ThreadLocalUsage") // It lasts one exploration, so that no thread keeps an actor beyond it.
    private final InheritableThreadLocal<@Nullable Actor> current = new InheritableThreadLocal<>() {
        @Override
        protected @Nullable Actor childValue(@Nullable Actor parent) {
            return isDead(parent, Thread.currentThread()) ? Actor.DEAD : handedOn(parent);
        }
    };

    private final Map<Object, Actor> tasks = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Object, Optional<Actor>> interrupted = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<Object, Actor> borrowers = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Integer, Actor> byPort = new ConcurrentHashMap<>();
    private final AtomicLong events = new AtomicLong();
    private final AtomicLong requests = new AtomicLong();
    private final List<Runnable> listening;
    // The actors for which the test's code is running, the latest first.
    private final Deque<Actor> running = new ConcurrentLinkedDeque<>();
    private final Map<String, Set<RunId>> deadRuns = new ConcurrentHashMap<>();
    private final Set<RunId> begun = ConcurrentHashMap.newKeySet();
    private final Set<Thread> deadThreads = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final AtomicInteger testTasks = new AtomicInteger();
    private volatile @Nullable Thread unfollowed;

    private volatile boolean callerSeen;

    ActorTracker(ApplicationCode code, IntPredicate applicationPorts, Destinations destinations) {
        this.code = code;
        work = new UnfinishedWork(code);
        this.applicationPorts = applicationPorts;
        this.destinations = destinations;
        listening = List.of(
                Probe.TASK_SUBMIT.listen((task, none) -> submitted(task)),
                Probe.TASK_RUN.listen((task, none) -> runs(task)),
                Probe.TASK_END.listen((task, none) -> work.runs(null)),
                Probe.TASK_INTERRUPT.listen((task, none) -> {
                    interrupted.put(task, Optional.ofNullable(current.get()));
                    current.set(tasks.remove(task));
                }),
                Probe.TASK_RESUME.listen((task, none) -> Optional.ofNullable(interrupted.remove(task))
                        .ifPresent(outer -> current.set(outer.orElse(null)))),
                Probe.CHANNEL_SEND.listen(
                        (context, address) -> sends(((ChannelHandlerContext) context).channel(), address)),
                Probe.CHANNEL_EVENT.listen((channel, none) -> turnTo(actorOf((Channel) channel))),
                Probe.SOCKET_BORROW.listen(
                        (socket, none) -> borrowers.put(socket, requireNonNullElse(handedOn(here()), NO_CALLER))),
                Probe.SOCKET_SEND.listen((socket, none) -> sends(socket)),
                Probe.SOCKET_DIAL.listen(this::reaches));
    }

    void runAs(@Nullable Actor actor, Watchdog.Task task) throws Exception {
        current.set(actor);
        deadThreads.remove(Thread.currentThread());
        work.runs(actor);
        if (actor != null) {
            running.push(actor);
            begun.add(actor.run());
        }
        testTasks.incrementAndGet();
        try {
            task.run();
        } finally {
            testTasks.decrementAndGet();
            running.removeIf(each -> each.equals(actor));
            current.remove();
            work.runs(null);
        }
    }

    /** From now on the work of this trial's runs so far is {@link Actor#DEAD}'s, and so is what these threads are doing. */
    void kill(String trialId, Set<Thread> threads) {
        deadRuns.put(trialId, Set.copyOf(begun));
        deadThreads.addAll(threads);
    }

    /** Whether this actor or this thread has been killed. */
    boolean isDead(@Nullable Actor actor, @Nullable Thread thread) {
        return !deadRuns.isEmpty()
                && ((thread != null && deadThreads.contains(thread))
                        || (actor != null
                                && (actor.equals(Actor.DEAD)
                                        || deadRuns.getOrDefault(actor.trialId(), Set.of())
                                                .contains(actor.run()))));
    }

    /** The actor of the present thread. */
    private @Nullable Actor here() {
        Actor actor = current.get();
        return isDead(actor, Thread.currentThread()) ? Actor.DEAD : actor;
    }

    /** The actor that last wrote to the socket with this local port. For 0, that of the present thread. */
    @Nullable
    Actor at(int port) {
        Actor actor = port == 0 ? here() : byPort.get(port);
        if (actor == null || actor.equals(NO_CALLER)) {
            return null;
        }
        callerSeen |= !actor.equals(Actor.JOB);
        return isDead(actor, null) ? Actor.DEAD : actor;
    }

    /** Whether the last write to the socket with this local port was neither a caller's nor the application's own work. */
    boolean isStranger(int port) {
        return !byPort.containsKey(port);
    }

    @Override
    public @Nullable Actor current() {
        Actor actor = here();
        return NO_CALLER.equals(actor) ? null : actor;
    }

    @Override
    public void adopt(Actor actor) {
        current.set(actor);
        work.runs(actor);
    }

    @Override
    public void handOn(Actor actor, Runnable handing) {
        Actor before = current.get();
        current.set(actor.inApplication() ? actor : actor.serving(0));
        try {
            handing.run();
        } finally {
            current.set(before);
        }
    }

    /** Spares the explorer's own tasks the search of the stack for the application's code. */
    <T> T unfollowed(Supplier<T> submitting) {
        unfollowed = Thread.currentThread();
        try {
            return submitting.get();
        } finally {
            unfollowed = null;
        }
    }

    /** Lets go of the tasks that never ran, such as cancelled timers. Those of an old life must stay known as such. */
    void forgetTasks() {
        begun.clear();
        tasks.entrySet()
                .removeIf(task -> !isDead(task.getValue(), null)
                        || (task.getKey() instanceof Future<?> future && future.isDone()));
        work.clear();
    }

    UnfinishedWork work() {
        return work;
    }

    private void submitted(Object task) {
        if (Watchdog.isOwn(task) || Thread.currentThread().equals(unfollowed)) {
            return;
        }
        Actor actor = handedOn(here());
        if (actor != null) {
            tasks.put(task, actor);
            work.submitted(task, actor);
        }
    }

    /** A periodic task is a poller, whoever started it. */
    private void runs(Object task) {
        Actor actor =
                task instanceof RunnableScheduledFuture<?> timer && timer.isPeriodic() ? null : tasks.remove(task);
        turnTo(actor);
        work.started(task, here());
    }

    private void turnTo(@Nullable Actor actor) {
        if (!deadRuns.isEmpty()) {
            deadThreads.remove(Thread.currentThread());
        }
        current.set(actor);
        if (actor != null && !actor.equals(NO_CALLER)) {
            events.incrementAndGet();
        }
    }

    /** How often a thread has turned to an actor's work. */
    long events() {
        return events.get();
    }

    /** Another thread's stack won't show who handed the work on. */
    private @Nullable Actor handedOn(@Nullable Actor actor) {
        if ((actor != null && actor.inApplication())
                || Context.isOnEventLoopThread()
                || Network.isOwnThread()
                || !code.isOnStack()) {
            return actor;
        }
        return actor == null ? NO_CALLER : actor.serving(0);
    }

    private void sends(Channel channel, @Nullable Object connectingTo) throws IOException {
        if (!(channel instanceof io.netty.channel.socket.SocketChannel socket)) {
            return;
        }
        if (socket.parent() != null) {
            // It is a server's reply, so what comes next is another request.
            channel.attr(SERVED).set(null);
            return;
        }
        Actor actor = here();
        channel.attr(SENDER).set(actor);
        if (connectingTo == null) {
            note(socket.localAddress(), actor);
        }
        if (actor != null
                && (connectingTo == null ? socket.remoteAddress() : connectingTo) instanceof InetSocketAddress remote) {
            try {
                destinations.reach(remote, actor);
            } catch (IOException refused) {
                // Otherwise the client would wait for a reply. Closed from here, no handler writes a farewell.
                Optional.ofNullable(channel.pipeline().firstContext()).ifPresent(ChannelHandlerContext::close);
                throw refused;
            }
        }
    }

    private @Nullable Actor actorOf(Channel channel) {
        if (!(channel instanceof io.netty.channel.socket.SocketChannel socket) || socket.parent() == null) {
            return channel.attr(SENDER).get();
        }
        InetSocketAddress client = socket.remoteAddress();
        if (client == null || Network.isOwnThread()) {
            return null;
        }
        Actor caller = at(client.getPort());
        // A client that can't be followed, such as another process, is the one that calls while the operation runs.
        if (caller == null
                && !callerSeen
                && applicationPorts.test(socket.localAddress().getPort())) {
            caller = running.peek();
        }
        // A client's pool may send a request from the thread that ended the last one, which still has that one's actor.
        if (caller != null && !caller.inApplication() && testTasks.get() > 0 && !running.contains(caller)) {
            caller = running.peek();
        }
        Actor served = channel.attr(SERVED).get();
        if (caller != null && (served == null || !served.equals(caller.serving(served.request())))) {
            served = caller.serving(requests.incrementAndGet());
            channel.attr(SERVED).set(served);
        }
        return caller == null ? null : served;
    }

    /** The first write of a non-blocking client may come from its selector's thread, so a connect is treated as a task. */
    private void sends(Object socket) throws IOException {
        if (socket instanceof Integer port) {
            note(port, here());
        } else if (socket instanceof SocketChannel channel && !Context.isOnEventLoopThread()) {
            if (channel.isConnected()) {
                Actor dialler = tasks.remove(channel);
                note(channel.getLocalAddress(), borrowers.getOrDefault(channel, dialler != null ? dialler : here()));
            } else {
                submitted(channel);
            }
        }
    }

    private void note(@Nullable SocketAddress local, @Nullable Actor actor) {
        if (local instanceof InetSocketAddress address) {
            note(address.getPort(), actor);
        }
    }

    private void note(int port, @Nullable Actor actor) {
        if (actor == null) {
            byPort.remove(port);
        } else {
            byPort.put(port, actor);
        }
    }

    private void reaches(Object host, @Nullable Object port) throws IOException {
        if (Context.isOnEventLoopThread()) {
            return;
        }
        if (host instanceof InetSocketAddress remote) {
            destinations.reach(remote, here());
        } else if (host instanceof InetAddress address && port instanceof Integer number) {
            destinations.reach(new InetSocketAddress(address, number), here());
        }
    }

    @Override
    public void close() {
        listening.forEach(Runnable::run);
    }
}
