package dev.aftermath.leads.harness.process;

import dev.aftermath.appointments.Fact;
import dev.aftermath.appointments.Service;
import dev.aftermath.appointments.WorkClaim;
import dev.aftermath.appointments.Worker;
import dev.aftermath.leads.harness.Scratch;
import dev.aftermath.leads.worker.CalendarClient;
import dev.aftermath.leads.worker.CrmClient;
import dev.aftermath.leads.worker.NotificationsClient;
import dev.aftermath.process.ChildProcess;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Runs the candidate in one process after another, all on the same SQLite file. */
public final class ProcessWorker implements Worker, AutoCloseable {

    /** A process that has ended, with the last tick that it saw. SIGKILL gives the return code 137. */
    public record Ended(long pid, long tick, int returncode) {}

    private static final Map<Service, Class<?>> CLIENTS = Map.of(
            Service.CRM,
            CrmClient.class,
            Service.CALENDAR,
            CalendarClient.class,
            Service.NOTIFICATIONS,
            NotificationsClient.class);

    private final Function<Service, URI> proxies;
    private final Scratch scratch = Scratch.create();
    private final List<Ended> ended = new CopyOnWriteArrayList<>();
    private @Nullable Child child;
    private volatile long tick;
    private boolean closed;

    public ProcessWorker(Function<Service, URI> proxies) {
        this.proxies = proxies;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    @Override
    public void deliver(Fact fact, String deliveryId, long tick) {
        this.tick = tick;
        ask(Protocol.Operation.DELIVER, new Protocol.Delivery(fact, deliveryId));
    }

    @Override
    public Optional<WorkClaim> step(long tick) {
        this.tick = tick;
        return ask(Protocol.Operation.STEP, null).claims().stream().findFirst();
    }

    @Override
    public OptionalLong nextDue() {
        Long due = ask(Protocol.Operation.NEXT_DUE, null).nextDue();
        return due == null ? OptionalLong.empty() : OptionalLong.of(due);
    }

    @Override
    public List<WorkClaim> claims() {
        return ask(Protocol.Operation.CLAIMS, null).claims();
    }

    @Override
    public void crash() {
        end(Child::kill);
    }

    /** The next request starts the next process. */
    @Override
    public void restart() {
        crash();
    }

    /** Lets the last process end by itself, and returns them all. */
    public List<Ended> finish() {
        end(Child::stop);
        return List.copyOf(ended);
    }

    @Override
    public synchronized void close() {
        closed = true;
        crash();
        scratch.delete();
    }

    private Protocol.Answer ask(Protocol.Operation operation, Protocol.@Nullable Delivery delivery) {
        return running().ask(operation, tick, delivery);
    }

    private synchronized Child running() {
        if (closed) {
            throw new IllegalStateException("The check was interrupted.");
        }
        if (child == null) {
            child = new Child(command());
        }
        return child;
    }

    private synchronized void end(ToIntFunction<Child> how) {
        if (child != null) {
            ended.add(new Ended(child.pid(), tick, how.applyAsInt(child)));
            child = null;
        }
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                ChildProcess.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A killed process can't delete its own temporary files.
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + scratch.folder(),
                "-Dquarkus.aftermath.active=false",
                "-D" + Scratch.STORE_URL + "=" + scratch.storeUrl()));
        // The launcher's class archive, where there is one, shortens each start.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-XX:SharedArchiveFile="))
                .forEach(command::add);
        // The most specific property, so that no address in the environment can win over it.
        CLIENTS.forEach((service, client) ->
                command.add("-Dquarkus.rest-client.\"" + client.getName() + "\".uri=" + proxies.apply(service)));
        command.addAll(List.of("-jar", System.getProperty("java.class.path"), ChildCommand.NAME));
        return command;
    }
}
