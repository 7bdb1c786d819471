package dev.aftermath.quarkus.packaged;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.fault.Lifecycle;
import dev.aftermath.quarkus.DataLibrary;
import dev.aftermath.quarkus.EffectsDemand;
import dev.aftermath.quarkus.FaultsBean;
import dev.aftermath.quarkus.Observation;
import dev.aftermath.quarkus.ObservedEffects;
import dev.aftermath.quarkus.Sandboxes;
import dev.aftermath.quarkus.TestRun;
import dev.aftermath.quarkus.appointments.AppointmentsConfig;
import dev.aftermath.quarkus.client.grpc.GrpcRecorder;
import dev.aftermath.quarkus.client.restclient.RestClientRecorder;
import dev.aftermath.quarkus.explore.BuildFacts;
import dev.aftermath.quarkus.explore.ExplorerRecorder;
import dev.aftermath.quarkus.explore.LiveExplorer;
import dev.aftermath.quarkus.explore.TargetNames;
import dev.aftermath.quarkus.target.AddressInterceptor;
import dev.aftermath.quarkus.target.AftermathConfig;
import dev.aftermath.quarkus.target.AftermathRuntimeConfig;
import dev.aftermath.quarkus.target.ConfigKeys;
import dev.aftermath.quarkus.target.DeclaredTargets;
import dev.aftermath.quarkus.target.SandboxProxySelector;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.runtime.LaunchMode;
import io.smallrye.config.SmallRyeConfig;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Does for a packaged application what the build steps and the container do for one in this JVM. */
public final class PackagedRun implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger("dev.aftermath");

    private final ApplicationProcess process;
    private final PackagedApplication application;
    private final Lifecycle lifecycle;
    private final TestRun tests;
    private final Faults faults;
    private final EffectsDemand effects;
    private final Explorer explorer;
    private final boolean remembersFaults;
    private boolean needsRestart;

    /** Starts the proxies, the sandboxes and the application. */
    public static PackagedRun start(Launch launch) {
        Targets.renew();
        try {
            return new PackagedRun(launch, BuildManifest.published(), Targets.current());
        } catch (RuntimeException failure) {
            stopProxies();
            throw failure;
        }
    }

    private PackagedRun(Launch launch, BuildManifest build, Targets targets) {
        SmallRyeConfig test =
                Configs.ofTest(launch).withMapping(AftermathConfig.class).build();
        ConfigKeys.of(AftermathConfig.class, AftermathRuntimeConfig.class, AppointmentsConfig.class)
                .check(test);
        Command command = Command.of(launch, test);
        Map<String, String> properties = new ConcurrentHashMap<>(command.properties());
        targets.packaged(Configs.ofProcess(launch, properties, command.environment())
                .withInterceptors(new AddressInterceptor())
                .build());
        if (targets.config()
                .getOptionalValue("quarkus.aftermath.enabled", Boolean.class)
                .orElse(false)) {
            // It is built into the package too, and would put proxies and sandboxes before ours.
            command.properties().put("quarkus.aftermath.active", "false");
        }
        declare(targets, build, test.getConfigMapping(AftermathConfig.class));
        AftermathRuntimeConfig config = Configs.ofTest(launch)
                .withInterceptors(new AddressInterceptor())
                .withMapping(AftermathRuntimeConfig.class)
                .build()
                .getConfigMapping(AftermathRuntimeConfig.class);
        if (!config.active()) {
            throw new IllegalStateException(
                    "This test takes Faults, Effects or Explorer, and quarkus.aftermath.active is false.");
        }

        // A sandbox must know whether its client has a proxy, and gives one to a client that has no address.
        Addresses.rewritten(targets);
        Supplier<ObjectMapper> json = () -> ApplicationJson.of(targets.config());
        Sandboxes sandboxes = new Sandboxes(targets, json);
        sandboxes.start(config, build.sandboxes().stream().map(BuildManifest.SandboxBean::create));
        process = new ApplicationProcess(command);
        Observation observation = new Observation(targets, sandboxes);
        BuildFacts facts = new ExplorerRecorder()
                .facts(List.copyOf(launch.devServices()), build.versionFields(), List.of())
                .get();
        application =
                new PackagedApplication(targets, sandboxes, observation, config, facts, process, build.hasBreakers());
        explorer = LiveExplorer.ofPackaged(application, new TargetNames(targets, sandboxes), facts);
        effects = new EffectsDemand(observation, new ObservedEffects(targets, sandboxes, observation, json));
        remembersFaults = build.hasBreakers() || build.libraries().contains(DataLibrary.JDBC);
        lifecycle = new Lifecycle(this::afterFault);
        faults = new FaultsBean(targets, lifecycle, () -> {
            throw needsItsJvm("A fault on a pool, an event loop, a directory or a host's name");
        });
        tests = new TestRun(targets, lifecycle, started -> {
            sandboxes.reset();
            effects.beforeTest(started);
        });

        process.start(Addresses.rewritten(targets));
        // An address may name the application's own port, which is known only now.
        properties.putAll(process.ports());
        Addresses.rewritten(targets);
    }

    private static void declare(Targets targets, BuildManifest build, AftermathConfig config) {
        config.targets().forEach((name, declared) -> DeclaredTargets.add(targets, name, declared));
        build.libraries().forEach(library -> library.addTo(targets, LaunchMode.NORMAL));
        build.restClients()
                .forEach(client -> new RestClientRecorder()
                        .declare(client.name(), client.type(), client.configKey(), client.baseUri(), false));
        build.grpcClients()
                .forEach((name, types) -> new GrpcRecorder().declare(name, List.copyOf(types), LaunchMode.NORMAL));
    }

    static UnsupportedOperationException needsItsJvm(String what) {
        return new UnsupportedOperationException(what
                + " needs the application's JVM, and a @QuarkusIntegrationTest runs it in a process of its own."
                + " Run this test as a @QuarkusTest only: mark it with @DisabledOnIntegrationTest.");
    }

    /** Where the application listens, if it does. */
    public Optional<URI> address() {
        return process.addresses().stream().findFirst();
    }

    /** The value of a test method's parameter. */
    public Object parameter(Class<?> type, Class<?> test) {
        return type == Effects.class ? effects.effectsFor(test) : type == Faults.class ? faults : explorer;
    }

    public void beginTest(String name, Class<?> test) {
        if (needsRestart) {
            application.restart();
            needsRestart = false;
        }
        tests.begin(name, test);
    }

    /** Ends the test's faults, and throws an {@link AssertionError} for those that never struck. */
    public void endTest(String name) {
        tests.end(name);
    }

    /** A restart within the test would lose the work that the test may be waiting for. */
    private void afterFault() {
        if (remembersFaults && !needsRestart && !lifecycle.windows().isEmpty()) {
            needsRestart = true;
            LOG.info(
                    "Aftermath can't reset the circuit breakers or flush the pools of another process. The next test gets a new one.");
        }
    }

    @Override
    public void close() {
        try {
            process.close();
        } finally {
            stopProxies();
        }
    }

    private static void stopProxies() {
        SandboxProxySelector.uninstall();
        Targets.renew();
    }
}
