package dev.aftermath.leads.harness.cli;

import dev.aftermath.leads.harness.Engine;
import picocli.CommandLine.Option;

final class EngineOption {

    @Option(names = "--http", description = "Call the sandboxes with the REST clients, through the fault proxies.")
    boolean http;

    Engine get() {
        return http ? Engine.HTTP : Engine.DIRECT;
    }
}
