package dev.aftermath.leads.harness.cli;

import dev.aftermath.leads.harness.Scratch;
import dev.aftermath.leads.harness.process.ChildCommand;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.Properties;
import picocli.CommandLine;

@QuarkusMain
public final class Main implements QuarkusApplication {

    private final CommandLine.IFactory beans;

    Main(CommandLine.IFactory beans) {
        this.beans = beans;
    }

    public static void main(String... arguments) {
        String command = arguments.length == 0 ? "" : arguments[0];
        if (!command.equals(ServeCommand.NAME)) {
            configureForCommand(command);
        }
        Quarkus.run(Main.class, arguments);
    }

    /** The application is a server. A command opens no port, steps the worker itself and leaves no store behind. */
    private static void configureForCommand(String command) {
        Properties properties = System.getProperties();
        properties.putIfAbsent("quarkus.http.host-enabled", "false");
        properties.putIfAbsent("quarkus.scheduler.enabled", "false");
        properties.putIfAbsent("quarkus.log.level", "WARN");
        // A commit survives a killed process with any setting. Only a server's must survive a power cut.
        properties.putIfAbsent("worker.synchronous", "OFF");
        // Each replay empties its store, so it never takes one that was configured for a server.
        if (!command.equals(ChildCommand.NAME)) {
            Scratch scratch = Scratch.create();
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::delete));
            properties.put(Scratch.STORE_URL, scratch.storeUrl());
        }
    }

    @Override
    public int run(String... arguments) {
        return AftermathCommand.commandLine(beans).execute(arguments);
    }
}
