package dev.aftermath.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One life of a program. It ends with this JVM at the latest, even where that is killed. */
public final class ChildProcess {
    private final Process process;

    private ChildProcess(Process process) {
        this.process = process;
    }

    public static ChildProcess start(ProcessBuilder program) {
        try {
            return new ChildProcess(Reaper.start(program));
        } catch (IOException e) {
            throw new UncheckedIOException("Can't start " + program.command().get(0) + ": " + e.getMessage(), e);
        }
    }

    /** The launcher of the JVM that runs this code. */
    public static String java() {
        return Reaper.JAVA;
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public OutputStream input() {
        return process.getOutputStream();
    }

    public InputStream output() {
        return process.getInputStream();
    }

    /** Sends SIGKILL to it and to the processes that it started, and gives its exit code once it is gone. */
    public int kill() {
        Reaper.kill(process.toHandle());
        return process.onExit().join().exitValue();
    }

    /** Sends SIGTERM, and then does as {@link #awaitExit} does. */
    public int stop(Duration patience) {
        // Unlike Process.destroy, this leaves its last output to be read.
        process.toHandle().destroy();
        return awaitExit(patience);
    }

    /** Gives its exit code, and kills it first where it doesn't end in this time. */
    public int awaitExit(Duration patience) {
        process.onExit()
                .completeOnTimeout(process, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return kill();
    }
}
