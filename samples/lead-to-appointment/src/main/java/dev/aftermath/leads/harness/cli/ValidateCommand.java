package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.InvalidScenario;
import dev.aftermath.appointments.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Checks scenario files and folders, without running them.")
final class ValidateCommand implements Callable<Integer> {

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "A scenario file, or a folder of them.")
    List<Path> paths;

    @Mixin
    Terminal terminal;

    private int valid;
    private int invalid;

    @Override
    public Integer call() {
        for (Path path : paths) {
            attempt(() -> Scenario.files(path).forEach(file -> attempt(() -> check(file))));
        }
        terminal.line(valid + " valid, " + invalid + " invalid");
        return invalid == 0 ? ExitCode.OK : ExitCode.USAGE;
    }

    private void check(Path file) {
        terminal.line(file + ": " + Scenarios.load(file).id() + " is valid");
        valid++;
    }

    /** One bad file doesn't hide the next. */
    private void attempt(Runnable check) {
        try {
            check.run();
        } catch (InvalidScenario refusal) {
            terminal.error(String.valueOf(refusal.getMessage()));
            invalid++;
        }
    }
}
