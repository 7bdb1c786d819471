package dev.aftermath.leads.harness.cli;

import io.quarkus.runtime.Quarkus;
import picocli.CommandLine.Command;

@Command(
        name = ServeCommand.NAME,
        description = "Runs the worker as a server, with a tick every second and POST /leads.")
final class ServeCommand implements Runnable {

    static final String NAME = "serve";

    @Override
    public void run() {
        Quarkus.waitForExit();
    }
}
