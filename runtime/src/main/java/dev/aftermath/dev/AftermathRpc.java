package dev.aftermath.dev;

import io.quarkus.runtime.annotations.DevMCPEnableByDefault;
import io.quarkus.runtime.annotations.JsonRpcDescription;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The face that Dev UI and Dev MCP call. A method with a description is a tool too, and one that can break something
 * stays off until the user enables it. The rest is for the card alone. Dev MCP passes null for a missing argument.
 */
public class AftermathRpc {

    /** What the card's header and its Explore tab show. */
    record Overview(int openFaults, int waitingRequests, List<Experiments.Experiment> experiments, boolean canReplay) {}

    private static final int CALLS_SHOWN = 50;

    @Inject
    DevTargetService targetService;

    @Inject
    DevFaultService faultService;

    @Inject
    RequestLog requests;

    @Inject
    EffectLog effects;

    @Inject
    Experiments experiments;

    @Inject
    Explorations explorations;

    @Inject
    Replays replays;

    @Inject
    MarkdownReport markdown;

    @Inject
    Admission admission;

    @Inject
    Polls polls;

    public boolean awaitNextPoll() throws InterruptedException {
        return polls.awaitNext();
    }

    public Overview overview() {
        return new Overview(faultService.open().size(), admission.waiting(), experiments.all(), replays.possible());
    }

    public DevFaultService.FaultView applyByHand(String target, String fault) {
        experiments.refuseWhileRunning();
        effects.observe();
        return faultService.apply(target, fault);
    }

    public String reportPage(int id) throws IOException {
        return experiments.reportPage(id);
    }

    public String pinningTest(int id, int finding) {
        return experiments.test(id, finding);
    }

    public boolean uploadScenario(int offset, String part) {
        replays.upload(offset, part);
        return true;
    }

    public Experiments.Experiment replayUploaded(String name) {
        return replays.startUploaded(name);
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Lists this application's dependencies and pools that Aftermath can break: each one's name, protocol, real address, state, call count, operations, and an example of every fault and moment that fits it. Start here.")
    public List<DevTargetService.TargetView> listTargets() {
        effects.observe();
        return targetService.all();
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Gives the latest 50 calls that the application made to its dependencies, newest first, with headers (credentials masked), body fingerprint, result (an HTTP or SMTP code, ok, error, waiting or no reply), time and the fault that struck, and the calls in each second of the last minute. Use it to see retries. unread names the targets whose calls could not be read, and so are missing. Argument target, which is required: a name from listTargets that is not a pool, or 'all'.")
    public RequestLog.Requests readTraffic(@Nullable String target) {
        return requests.latest(Objects.requireNonNullElse(target, "all"), CALLS_SHOWN);
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Gives what the calls left behind: committed effects, the sandboxes' records, and violations such as a duplicate or a stale overwrite. An effect marked inferred was read from the wire, not from a sandbox: it is a duplicate only where the client missed a reply, and any other creation that was sent twice is marked repeated. unread names the targets whose effects are missing: draw no conclusion about those.")
    public EffectLog.Ledger readEffects() {
        return effects.ledger();
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Lists the faults applied since start-up with the guard's verdict on each. Only the outcome 'struck' shows that the application met the fault: draw no conclusion from any other.")
    public List<DevFaultService.FaultView> readVerdicts() {
        return faultService.all();
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Lists explorations and replays with their state, progress and findings. Poll it after explore or replay until the state is no longer 'running'. Each finding has its story, what the stores hold, and as test a whole @QuarkusTest that pins it. Put back what that shows as ***.")
    public List<Experiments.Experiment> readExperiments() {
        return experiments.all();
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Gives everything since start-up as Markdown, for an issue or a pull request: targets, faults, verdicts, calls, effects and findings.")
    public String getReport() {
        return markdown.write();
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription(
            "Ends one fault, lets through what it held, flushes pools, resets circuit breakers, and gives the guard's verdict. Argument id: the fault's id from applyFault or readVerdicts.")
    public DevFaultService.FaultView endFault(@Nullable Integer id) {
        return faultService.end(required(id, "endFault", "id"));
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription("Ends every open fault, and gives their verdicts. Call it before you finish.")
    public List<DevFaultService.FaultView> endAllFaults() {
        return faultService.heal();
    }

    @JsonRpcDescription(
            "Breaks a dependency of the running application until the fault is ended or expires (see secondsLeft, and renewFault). Argument target: a name from listTargets, or 'all'. Argument fault: an action from listTargets, optionally narrowed, as in: loses-reply on:\"POST /charges\" first:1, or: responds-with:429 header:\"Retry-After: 1\" every:2, or: resets at:after-headers, or, until the client reconnects: fails-with:25006 writes on-open-connections")
    public DevFaultService.FaultView applyFault(@Nullable String target, @Nullable String fault) {
        experiments.refuseWhileRunning();
        effects.observe();
        return faultService.lease(
                required(target, "applyFault", "target and fault"), required(fault, "applyFault", "target and fault"));
    }

    @JsonRpcDescription(
            "Starts a fault's time afresh, so that it doesn't expire. Argument id: the fault's id from applyFault.")
    public DevFaultService.FaultView renewFault(@Nullable Integer id) {
        return faultService.renew(required(id, "renewFault", "id"));
    }

    @JsonRpcDescription(
            "Starts to call one endpoint of this application many times, with each fault, race and crash on each call that it makes, and looks for duplicates, false answers and lost work. Other writes to the application wait until it ends. It repeats real writes at any dependency on this machine that has none. It refuses to write to another host. Poll readExperiments for the result. Arguments: method, such as POST; path, such as /orders/{id}, with no host; headers, one 'Name: value' on each line, or empty; body, JSON or text or empty; depth, the most faults in one trial (2 by default; 1 is far quicker); settleSeconds, how long background work and its retries may take before the work counts as lost (an hour by default, on the application's clock, which skips its waits); allowing, the tables, fields or requests that may differ from the fault-free run, with commas between them, as a finding's allowing names them. {id} in path, headers and body becomes a fresh id in each trial.")
    public Experiments.Experiment explore(
            @Nullable String method,
            @Nullable String path,
            @Nullable String headers,
            @Nullable String body,
            @Nullable Integer depth,
            @Nullable Integer settleSeconds,
            @Nullable String allowing) {
        String arguments = "method and path, and optionally headers, body, depth, settleSeconds and allowing";
        return explorations.start(
                OwnEndpoint.of(
                        required(method, "explore", arguments), required(path, "explore", arguments), headers, body),
                ExploreOptions.of(depth, settleSeconds, allowing));
    }

    @DevMCPEnableByDefault
    @JsonRpcDescription("Stops the exploration that is running, and gives what it has found so far.")
    public Experiments.Experiment stopExploration() {
        return experiments.stopExploration();
    }

    @JsonRpcDescription(
            "Starts to replay a lead-to-appointment scenario against the application's Worker bean. Poll readExperiments for the result. Argument scenario: the YAML text of a scenario file, not its path.")
    public Experiments.Experiment replay(@Nullable String scenario) {
        return replays.start(required(scenario, "replay", "scenario"), "scenario");
    }

    private static <T> T required(@Nullable T argument, String tool, String arguments) {
        if (argument == null) {
            throw new IllegalArgumentException("An argument is missing. " + tool + " takes: " + arguments + ".");
        }
        return argument;
    }
}
