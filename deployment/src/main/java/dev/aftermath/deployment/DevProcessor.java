package dev.aftermath.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.aftermath.dev.AftermathRpc;
import dev.aftermath.dev.DevRecorder;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.IsLocalDevelopment;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.BuildSteps;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.dev.console.DevConsoleManager;
import io.quarkus.devui.spi.JsonRPCProvidersBuildItem;
import io.quarkus.devui.spi.buildtime.BuildTimeActionBuildItem;
import io.quarkus.devui.spi.page.CardPageBuildItem;
import io.quarkus.devui.spi.page.Page;
import io.quarkus.runtime.RuntimeValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;

/** The Dev UI card, and the Dev MCP tools and resources. */
@BuildSteps(onlyIf = {Enabled.class, IsLocalDevelopment.class})
class DevProcessor {

    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities) {
        AdditionalBeanBuildItem.Builder beans =
                AdditionalBeanBuildItem.builder().setUnremovable();
        Stream.of(
                        "DevFaultService",
                        "DevTargetService",
                        "RequestLog",
                        "EffectLog",
                        "Admission",
                        "Experiments",
                        "Explorations",
                        "Replays",
                        "Polls",
                        "MarkdownReport",
                        "Inventory")
                .forEach(name -> beans.addBeanClass("dev.aftermath.dev." + name));
        if (capabilities.isPresent(Capability.SMALLRYE_FAULT_TOLERANCE)) {
            beans.addBeanClass("dev.aftermath.dev.FaultToleranceInventory");
        }
        if (capabilities.isPresent(Capability.VERTX_HTTP)) {
            beans.addBeanClass("dev.aftermath.dev.AdmissionFilter");
        }
        return beans.build();
    }

    @BuildStep
    JsonRPCProvidersBuildItem rpc() {
        return new JsonRPCProvidersBuildItem(AftermathRpc.class);
    }

    @BuildStep
    CardPageBuildItem card() {
        CardPageBuildItem card = new CardPageBuildItem();
        card.addPage(Page.webComponentPageBuilder()
                .title("Faults")
                .icon("font-awesome-solid:bolt")
                .componentLink("qwc-aftermath.js"));
        return card;
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    BuildTimeActionBuildItem resources(DevRecorder recorder) throws IOException {
        BuildTimeActionBuildItem resources = new BuildTimeActionBuildItem();
        add(
                resources,
                "guide",
                "How to write Aftermath fault tests for a Quarkus application, in Markdown, with code that runs. Read it before you write a test.",
                recorder.document(share("writing-tests.md")));
        add(
                resources,
                "playbook",
                "Safety rules for breaking this application, and the loop from a hypothesis to a pinned test, in Markdown. Read it before you apply a fault.",
                recorder.document(share("playbook.md")));
        add(
                resources,
                "inventory",
                "This application's Fault Tolerance annotations with the values in force, the types that faults.target(...) accepts, and the clients with no timeout of their own, as JSON.",
                recorder.inventory());
        return resources;
    }

    private static void add(
            BuildTimeActionBuildItem resources, String name, String description, RuntimeValue<Object> value) {
        resources
                .actionBuilder()
                .methodName(name)
                .description(description)
                .enableMcpFuctionByDefault()
                .runtime(value)
                .build();
    }

    /**
     * Leaves a page of docs/ for the recorder, and returns its key. Dev MCP writes a resource as JSON with this class
     * loader's Jackson, so only a raw value made here comes out as the text itself, with no quotes or escapes.
     */
    private static String share(String document) throws IOException {
        try (InputStream in = requireNonNull(DevProcessor.class.getResourceAsStream("/aftermath/" + document))) {
            String key = "aftermath/" + document;
            DevConsoleManager.setGlobal(key, new RawValue(new String(in.readAllBytes(), UTF_8)));
            return key;
        }
    }
}
