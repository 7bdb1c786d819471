package dev.aftermath.installation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** A new Maven project outside the checkout, put together from the folders under {@code applications}. */
record Application(Installation installation, Path folder) {
    private static final Path PARTS = Path.of("applications");
    private static final String TEST_PROPERTIES = "src/test/resources/application.properties";
    private static final String MORE = "<!-- more dependencies -->";

    static Application create(Installation installation, String name) throws IOException {
        return create(installation, name, "io.quarkus", System.getProperty("quarkus.version"));
    }

    /** {@code group} and {@code version} are those of the BOM and the Maven plugin of Quarkus. */
    static Application create(Installation installation, String name, String group, String version) throws IOException {
        Application application = new Application(installation, installation.newFolder());
        Files.writeString(
                application.folder.resolve("pom.xml"),
                Files.readString(PARTS.resolve("pom.xml"))
                        .replace("${quarkus.group}", group)
                        .replace("${quarkus.version}", version));
        return application.with(name);
    }

    /** Adds a folder's sources and dependencies. */
    Application with(String name) throws IOException {
        return withSources(name)
                .withDependencies(Files.readString(PARTS.resolve(name).resolve("dependencies.xml")));
    }

    Application withSources(String name) throws IOException {
        Path part = PARTS.resolve(name);
        try (Stream<Path> files = Files.walk(part.resolve("src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                append(part.relativize(file).toString(), Files.readString(file));
            }
        }
        return this;
    }

    /** Adds the dependency as the manual gives it, but for its scope. */
    Application withAftermath(String scope) throws IOException {
        String dependency = page("README.md").blocks("xml").get(0);
        assertThat(dependency).contains("<scope>");
        return withDependencies(dependency.replaceFirst("<scope>\\w+", "<scope>" + scope));
    }

    /** Adds a page's tests as one class, and those of its properties that are new. */
    Application withPage(String path, String testClass) throws IOException {
        Page page = page(path);
        append(
                "src/test/java/shop/" + testClass + ".java",
                Files.readString(PARTS.resolve("PageTest.java.template")).formatted(testClass, page.testMembers()));
        for (String block : page.blocks("properties")) {
            if (!Files.readString(folder.resolve(TEST_PROPERTIES)).contains(block)) {
                append(TEST_PROPERTIES, block);
            }
        }
        return this;
    }

    void append(String path, String text) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    Command maven(String... arguments) throws IOException {
        return installation.maven(folder, Installation.JDK, arguments);
    }

    private Page page(String path) throws IOException {
        return Page.read(installation.source().resolve(path));
    }

    private Application withDependencies(String xml) throws IOException {
        Path pom = folder.resolve("pom.xml");
        Files.writeString(pom, Files.readString(pom).replace(MORE, xml + MORE));
        return this;
    }
}
