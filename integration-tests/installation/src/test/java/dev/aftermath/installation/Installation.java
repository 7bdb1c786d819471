package dev.aftermath.installation;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A clone of the last commit, installed into a repository of its own. That reads the usual one, and never writes to it. */
final class Installation {
    static final Path JDK = Path.of(System.getProperty("java.home"));
    private static final Path MAVEN = Path.of(System.getProperty("users.mvn"));

    private final Path home;

    private Installation(Path home) {
        this.home = home;
    }

    /** Runs the README's command to install the jars, in a clone of the last commit. */
    static Installation in(Path home) throws IOException, InterruptedException {
        Installation installation = new Installation(home);
        String url = Path.of(System.getProperty("checkout")).toUri().toString();
        installation
                .start(new ProcessBuilder(
                        "git", "clone", "--depth=1", url, installation.source().toString()))
                .output();
        installation
                .maven(installation.source(), JDK, "install", "-DskipTests", "-Dquick", "-pl", "junit", "-am")
                .output();
        return installation;
    }

    Path source() {
        return home.resolve("clone");
    }

    Path repository() {
        return home.resolve("repository");
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(home, "application");
    }

    Command maven(Path project, Path jdk, String... arguments) throws IOException {
        ProcessBuilder maven = new ProcessBuilder(MAVEN.toString());
        maven.command().addAll(List.of(arguments));
        return start(withMaven(maven, jdk).directory(project.toFile()));
    }

    /** Runs a command of the manual in the clone, as it is written. */
    Command shell(String command, Map<String, String> environment) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command);
        shell.environment().putAll(environment);
        return start(withMaven(shell, JDK).directory(source().toFile()));
    }

    private ProcessBuilder withMaven(ProcessBuilder process, Path jdk) {
        Map<String, String> environment = process.environment();
        environment.put("PATH", MAVEN.getParent() + File.pathSeparator + environment.get("PATH"));
        environment.put(
                "MAVEN_ARGS",
                "-B --no-transfer-progress -Dquarkus.analytics.disabled=true -Dmaven.repo.local=" + repository()
                        + " -Dmaven.repo.local.tail=" + System.getProperty("cached.repository"));
        environment.put("JAVA_HOME", jdk.toString());
        // Also for the JVMs that Maven starts. None lives long enough to gain from the optimizing compiler.
        environment.put(
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m -XX:MetaspaceSize=512m");
        return process;
    }

    Command start(ProcessBuilder builder) throws IOException {
        return new Command(builder, Files.createTempFile(home, "command", ".log"));
    }
}
