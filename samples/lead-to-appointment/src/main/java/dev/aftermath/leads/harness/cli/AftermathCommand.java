package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.InvalidScenario;
import dev.aftermath.leads.harness.process.ChildCommand;
import io.quarkus.picocli.runtime.annotations.TopCommand;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jboss.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

@TopCommand
@Command(
        name = "aftermath",
        description = "Replays faults against a lead-to-appointment worker, and checks what they left behind.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = AftermathCommand.Version.class,
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:a pass", "1:a failure", "2:bad usage or input"},
        subcommands = {
            ListCommand.class,
            ValidateCommand.class,
            ReplayCommand.class,
            SuiteCommand.class,
            ProcessCheckCommand.class,
            N8nCheckCommand.class,
            ServeCommand.class,
            ChildCommand.class,
            CommandLine.HelpCommand.class
        })
public final class AftermathCommand {

    private static final Logger LOG = Logger.getLogger(AftermathCommand.class);

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "aftermath " + ConfigProvider.getConfig().getValue("quarkus.application.version", String.class)
            };
        }
    }

    public static CommandLine commandLine(CommandLine.IFactory beans) {
        return new CommandLine(AftermathCommand.class, beans)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(AftermathCommand::misused)
                .setExecutionExceptionHandler(AftermathCommand::failed);
    }

    static int exitCode(boolean passed) {
        return passed ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static int misused(ParameterException misuse, String[] arguments) {
        CommandLine command = misuse.getCommandLine();
        command.getErr().println(Terminal.plain(String.valueOf(misuse.getMessage())));
        if (!UnmatchedArgumentException.printSuggestions(misuse, command.getErr())) {
            command.usage(command.getErr());
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, CommandLine command, ParseResult parsed) {
        LOG.debug("The command failed", failure);
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        message.lines().map(Terminal::plain).forEach(command.getErr()::println);
        // The report writers throw UncheckedIOException for a path that can't be written.
        boolean badInput = failure instanceof InvalidScenario
                || failure instanceof BadInput
                || failure instanceof UncheckedIOException;
        return badInput ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
