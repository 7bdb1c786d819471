package dev.aftermath.leads;

import dev.aftermath.leads.harness.cli.AftermathCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import picocli.CommandLine;

/** How a command ended, and what it printed, with DIR for the test's folder. */
record Outcome(int exit, String out, String err) {

    static Outcome of(CommandLine.IFactory beans, Path folder, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = AftermathCommand.commandLine(beans)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Outcome(
                exit,
                out.toString().replace(folder.toString(), "DIR"),
                err.toString().replace(folder.toString(), "DIR"));
    }
}
