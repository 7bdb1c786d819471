package dev.aftermath.fault;

import dev.aftermath.ActiveFault;
import dev.aftermath.ActiveResponse;
import dev.aftermath.Direction;
import dev.aftermath.Endpoint;
import dev.aftermath.HttpEndpoint;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import dev.aftermath.Traffic;
import dev.aftermath.history.CallFilter;
import dev.aftermath.history.TrafficView;
import dev.aftermath.redact.Secrets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Some calls of some targets. Each fault method of the Java API is a {@link Fault} applied to them. */
public final class Selection implements Target, HttpEndpoint, Endpoint.Advanced {

    private final Lifecycle lifecycle;
    private final String name;
    private final List<FaultTarget> targets;
    private final Selector selector;

    public Selection(Lifecycle lifecycle, String name, List<? extends FaultTarget> targets) {
        this(lifecycle, name, List.copyOf(targets), Selector.ALL);
    }

    private Selection(Lifecycle lifecycle, String name, List<FaultTarget> targets, Selector selector) {
        this.lifecycle = lifecycle;
        this.name = name;
        this.targets = targets;
        this.selector = selector;
    }

    /** Applies a fault with its own selector, such as one that was read from text. */
    public FaultWindow apply(Fault fault) {
        return lifecycle.open(strikes -> new NetworkFault(name, targets, fault, strikes));
    }

    private ActiveFault apply(Action action) {
        return apply(new Fault(selector, action));
    }

    private Selection with(Selector narrower) {
        return new Selection(lifecycle, name, targets, narrower);
    }

    @Override
    public HttpEndpoint calls(String operation) {
        if (selector.operation() != null) {
            throw new IllegalStateException(
                    "These calls are already narrowed to '" + Secrets.typedOperation(selector.operation())
                            + "'. Start again from the target for '" + Secrets.typedOperation(operation) + "'.");
        }
        targets.forEach(target -> target.unsupportedOperationReason(operation).ifPresent(why -> {
            throw new IllegalArgumentException(
                    "Can't pick '" + Secrets.typedOperation(operation) + "' on " + target.name() + ": " + why + ".");
        }));
        return with(selector.operation(operation));
    }

    @Override
    public HttpEndpoint requests(String method, String path) {
        if (path.replaceAll("\\{.*}", "").contains("?")) {
            throw new IllegalArgumentException(
                    "Requests are selected by method and path. Leave the query out of '" + Secrets.url(path) + "'.");
        }
        return calls(method.toUpperCase(Locale.ROOT) + (path.startsWith("/") ? " " : " /") + path);
    }

    @Override
    public HttpEndpoint writes() {
        return with(selector.writes());
    }

    @Override
    public HttpEndpoint onOpenConnections() {
        return with(selector.onOpenConnections());
    }

    @Override
    public HttpEndpoint forFirst(int n) {
        return with(selector.first(n));
    }

    @Override
    public HttpEndpoint every(int n) {
        return with(selector.every(n));
    }

    @Override
    public HttpEndpoint after(int n) {
        return with(selector.after(n));
    }

    /** Of several targets, keeps those that speak HTTP. */
    @Override
    public HttpEndpoint http() {
        List<FaultTarget> speaking =
                targets.stream().filter(FaultTarget::speaksHttp).toList();
        if (speaking.isEmpty()) {
            throw new IllegalArgumentException(
                    name
                            + " doesn't speak HTTP. Use a fault that works on any protocol, such as hangs(), diesMidRequest() or unavailable().");
        }
        return new Selection(lifecycle, name, speaking, selector);
    }

    @Override
    public ActiveResponse respondsWith(int status) {
        return respond(status, false);
    }

    @Override
    public ActiveResponse commitsThenRespondsWith(int status) {
        return respond(status, true);
    }

    private ActiveResponse respond(int status, boolean commits) {
        Fault fault = new Fault(selector, new Action.RespondsWith(new SyntheticReply(status), commits));
        return lifecycle.<NetworkFault, ResponseWindow>open(
                strikes -> new NetworkFault(name, targets, fault, strikes), ResponseWindow::new);
    }

    @Override
    public ActiveFault hangs() {
        return hangs(Moment.onNextWrite());
    }

    @Override
    public ActiveFault hangs(Moment moment) {
        return apply(new Fault(selector, moment, Action.Interruption.HANGS));
    }

    @Override
    public ActiveFault slow(Duration delay) {
        return latency(delay, Duration.ZERO, Direction.DOWNSTREAM);
    }

    @Override
    public ActiveFault diesMidRequest() {
        return diesMidRequest(Moment.onNextWrite());
    }

    @Override
    public ActiveFault diesMidRequest(Moment moment) {
        return apply(new Fault(selector, moment, Action.Interruption.RESETS));
    }

    @Override
    public ActiveFault closes() {
        return closes(Moment.onNextWrite());
    }

    @Override
    public ActiveFault closes(Moment moment) {
        return apply(new Fault(selector, moment, Action.Interruption.CLOSES));
    }

    @Override
    public ActiveFault endsStream(Moment moment) {
        return apply(new Fault(selector, moment, Action.Truncation.ENDS_STREAM));
    }

    @Override
    public ActiveFault losesReply() {
        return apply(Action.Delivery.LOSES_REPLY);
    }

    @Override
    public ActiveFault deliversTwice() {
        return apply(Action.Delivery.DELIVERS_TWICE);
    }

    @Override
    public ActiveFault deliversLate() {
        return apply(Action.Delivery.DELIVERS_LATE);
    }

    @Override
    public ActiveFault holds() {
        return apply(Action.Delivery.HOLDS);
    }

    @Override
    public ActiveFault failsWith(String code) {
        return apply(new Action.FailsWith(code));
    }

    @Override
    public Advanced advanced() {
        return this;
    }

    @Override
    public ActiveFault latency(Duration latency, Duration jitter, Direction direction) {
        return apply(new Action.Latency(latency, jitter, direction));
    }

    @Override
    public ActiveFault bandwidth(long bytesPerSecond, Direction direction) {
        return apply(new Action.Bandwidth(bytesPerSecond, direction));
    }

    @Override
    public ActiveFault slice(int size, Duration delay, Direction direction) {
        return apply(new Action.Slices(size, delay, direction));
    }

    @Override
    public ActiveFault unavailable() {
        return apply(Action.Outage.UNAVAILABLE);
    }

    @Override
    public ActiveFault connectTimeout() {
        return apply(Action.Outage.CONNECT_TIMEOUT);
    }

    @Override
    public ActiveFault dropConnections() {
        return apply(Action.Outage.DROPS_CONNECTIONS);
    }

    @Override
    public ActiveFault silencesOpenConnections() {
        return apply(Action.Outage.SILENCES_OPEN_CONNECTIONS);
    }

    @Override
    public ActiveFault refusesNewConnections() {
        return apply(Action.Outage.REFUSES_NEW_CONNECTIONS);
    }

    @Override
    public Traffic traffic() {
        String operation = selector.operation();
        String narrowing = (operation == null ? "" : " " + Secrets.typedOperation(operation))
                + (selector.writesOnly() ? " write" : "");
        if (!narrowing.isEmpty()) {
            // A count of 0 would pass for the truth.
            targets.forEach(target -> target.whyNoCalls().ifPresent(why -> {
                throw new IllegalStateException(
                        "The" + narrowing + " calls to " + target.name() + " can't be told: " + why + ".");
            }));
        }
        Map<String, CallFilter> filters = new HashMap<>();
        targets.forEach(target -> filters.put(
                target.name(), new CallFilter(operation, target.injector().operations())));
        return new TrafficView(targets.get(0).injector().recorder(), name + narrowing, filters, selector.writesOnly());
    }
}
