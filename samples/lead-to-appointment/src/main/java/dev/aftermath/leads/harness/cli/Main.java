package dev.aftermath.leads.harness.cli;

import dev.aftermath.leads.harness.Scratch;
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
        if (arguments.length == 0 || !arguments[0].equals(ServeCommand.NAME)) {
            configureForCommands();
        }
        Quarkus.run(Main.class, arguments);
    }

    /** The application is a server. A command opens no port, steps the worker itself and leaves no store behind. */
    private static void configureForCommands() {
        Properties properties = System.getProperties();
        properties.putIfAbsent("quarkus.http.host-enabled", "false");
        properties.putIfAbsent("quarkus.scheduler.enabled", "false");
        properties.putIfAbsent("quarkus.log.level", "WARN");
        // Enough to survive a killed process. A server must survive a power cut too.
        properties.putIfAbsent("worker.synchronous", "NORMAL");
        if (!properties.containsKey(Scratch.STORE_URL)) {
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
