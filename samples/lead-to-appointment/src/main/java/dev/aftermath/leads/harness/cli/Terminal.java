package dev.aftermath.leads.harness.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's output. A scenario's text stays text: it can't move the cursor or forge a line. */
@Command
public final class Terminal {

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    private boolean showsProgress;

    public void line(String text) {
        print(command.commandLine().getOut(), text);
    }

    void error(String text) {
        print(command.commandLine().getErr(), text);
    }

    /** Shows a line until the next one replaces it, and only to a person at a terminal. */
    @SuppressWarnings("SystemConsoleNull") // The launcher sets jdk.console, which keeps that meaning on newer JDKs.
    void progress(String text) {
        if (System.console() != null) {
            write(command.commandLine().getErr(), "\r\033[K" + plain(text));
            showsProgress = true;
        }
    }

    private void print(PrintWriter to, String text) {
        if (showsProgress) {
            write(command.commandLine().getErr(), "\r\033[K");
            showsProgress = false;
        }
        write(to, plain(text) + System.lineSeparator());
    }

    private static void write(PrintWriter to, String text) {
        to.print(text);
        to.flush();
    }

    static String plain(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
