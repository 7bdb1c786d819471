package dev.aftermath.installation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Aftermath as a new user meets it. */
class InstallationTest {
    private static final String[] OWN_TESTS = {"PriceTest", "MockTest"};

    private static Installation installation;

    @BeforeAll
    static void install(@TempDir Path home) throws Exception {
        installation = Installation.in(home);
    }

    @ParameterizedTest
    @CsvSource({
        "quarkus-aftermath, META-INF/quarkus-extension.yaml, dev/aftermath/Faults",
        "quarkus-aftermath-deployment, META-INF/quarkus-build-steps.list, dev/aftermath/deployment/Enabled",
        "quarkus-aftermath-junit, META-INF/services/, dev/aftermath/junit/ScenarioSource"
    })
    void theJarsCarryMetadataSourcesAndJavadoc(String artifact, String metadata, String type) throws IOException {
        String version = System.getProperty("aftermath.version");
        Path folder = installation.repository().resolve(Path.of("dev", "aftermath", artifact, version));
        String name = artifact + "-" + version;
        assertThat(entries(folder.resolve(name + ".jar"))).contains(metadata, type + ".class");
        assertThat(entries(folder.resolve(name + "-sources.jar"))).contains(type + ".java");
        assertThat(entries(folder.resolve(name + "-javadoc.jar"))).contains(type + ".html");
    }

    @Test
    void theShopsOwnTestsPassWithoutAftermath() throws Exception {
        assertPassed(Application.create(installation, "shop").maven("test").output(), OWN_TESTS);
    }

    @Test
    void inScopeProvidedTheManualsTestsPassAndThePackageIsUntouched() throws Exception {
        Application shop = shopWithTheManualsTests("provided")
                .withPage("docs/integration-tests.md", "PaymentTest")
                .withSources("integration-tests");

        String output = shop.maven("verify", "-Dmaven.test.failure.ignore").output();

        assertAllPassed(output);
        assertPassed(output, "PaymentTest", "PaymentIT", "LimitsIT", "UnawareIT");
        assertThat(output)
                .containsPattern("Failures: 1, Errors: 0, .* in shop.GuardIT")
                .contains("The fault 'hangs' on rest-client:payments never struck: no call reached");

        Path packaged = shop.folder().resolve("target/quarkus-app");
        List<String> entries = new ArrayList<>();
        try (Stream<Path> files = Files.walk(packaged)) {
            for (Path jar :
                    files.filter(file -> file.toString().endsWith(".jar")).toList()) {
                entries.addAll(entries(jar));
            }
        }
        assertThat(entries)
                .contains("shop/Shop.class")
                .noneMatch(name -> name.toLowerCase(Locale.ROOT).contains("aftermath"));

        try (Command running = installation.start(new ProcessBuilder(
                Installation.JDK.resolve("bin/java").toString(),
                "-jar",
                packaged.resolve("quarkus-run.jar").toString()))) {
            assertThat(running.await("Installed features: .*]")).doesNotContain("aftermath");
            String listening = installation
                    .start(new ProcessBuilder("ss", "--listening", "--tcp", "--udp", "--numeric", "--processes"))
                    .output();
            assertThat(listening.lines().filter(line -> line.contains("pid=" + running.pid() + ",")))
                    .singleElement()
                    .asString()
                    .contains(running.await("(?<=Listening on: http://127.0.0.1):\\d+") + " ");
        }
    }

    @Test
    void inScopeTestTheyPassOnJava25() throws Exception {
        Path jdk = Path.of(System.getProperty("jdk25"));
        assertThat(jdk.resolve("bin/java"))
                .as("a JDK 25; JDK25_HOME or -Djdk25=PATH says where it is")
                .isExecutable();
        String output = installation
                .maven(
                        shopWithTheManualsTests("test")
                                .withSources("virtual-threads")
                                .folder(),
                        jdk,
                        "--show-version",
                        "test",
                        "-Dmaven.compiler.release=25")
                .output();
        assertThat(output).contains("Java version: 25");
        assertAllPassed(output);
        assertPassed(output, "VirtualThreadsTest");
    }

    /** One application has both, since each build costs half a minute. */
    @Test
    void httpsAndAnExplorationWorkOnANewerQuarkusAndVertx() throws Exception {
        String quarkus = System.getProperty("newer.quarkus");
        String vertx = System.getProperty("newer.vertx");
        String output = Application.create(installation, "shop", "io.quarkus.platform", quarkus)
                .withAftermath("provided")
                .withSources("with-aftermath")
                .with("newer-quarkus")
                .withPage("docs/double-charge.md", "DoubleChargeTest")
                .maven("test", "-Dvertx.version=" + vertx, "-Dtest=HttpsTest,DoubleChargeTest")
                .output();
        assertThat(output).contains("powered by Quarkus " + quarkus, "vertx-core-" + vertx + ".jar!");
        assertPassed(output, "HttpsTest", "DoubleChargeTest");
    }

    @Test
    void theExtensionDeclaresTheQuarkusThatItRunsOn() throws IOException {
        String version = System.getProperty("aftermath.version");
        Path jar = installation
                .repository()
                .resolve(Path.of("dev/aftermath/quarkus-aftermath", version, "quarkus-aftermath-" + version + ".jar"));
        try (FileSystem files = FileSystems.newFileSystem(jar)) {
            assertThat(Files.readString(files.getPath("META-INF/quarkus-extension.yaml")))
                    .contains("requires-quarkus-core: \"[3.33,4)\"");
        }
    }

    @Test
    void anApplicationNeedsNoClient() throws Exception {
        assertPassed(
                Application.create(installation, "empty")
                        .withAftermath("provided")
                        .maven("test")
                        .output(),
                "NoClientTest");
    }

    @Test
    void continuousTestingRunsFaultTestsAgainAfterAChange() throws Exception {
        Application shop = Application.create(installation, "shop")
                .withAftermath("provided")
                .withSources("with-aftermath")
                .withPage("docs/double-charge.md", "DoubleChargeTest");
        try (Command dev = shop.maven(
                "quarkus:dev",
                "-Ddebug=false",
                "-Dquarkus.console.basic=true",
                "-Dquarkus.test.continuous-testing=enabled",
                "-Dquarkus.test.include-pattern=.*(OtherProfile|DoubleCharge).*")) {
            String result = "(All \\d+ tests are passing|\\d+ tests? failed).*";
            assertThat(dev.await(result)).startsWith("All 2 tests are passing");
            shop.append("src/main/java/shop/Shop.java", "// A change.\n");
            assertThat(dev.await(result + "due to changes to Shop.*"))
                    .startsWith("All 2 tests are passing")
                    .contains("2 tests were run");
        }
    }

    private static Application shopWithTheManualsTests(String scope) throws IOException {
        return Application.create(installation, "shop")
                .withAftermath(scope)
                .withSources("with-aftermath")
                .withPage("docs/double-charge.md", "DoubleChargeTest")
                .withPage("docs/writing-tests.md", "WritingTest")
                .withPage("README.md", "ReadmeTest");
    }

    private static void assertAllPassed(String output) {
        assertPassed(output, OWN_TESTS);
        assertPassed(output, "ReadmeTest", "DoubleChargeTest", "WritingTest", "OtherProfileTest", "SwitchedOffTest");
    }

    private static void assertPassed(String output, String... testClasses) {
        for (String name : testClasses) {
            assertThat(output)
                    .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0, .* in shop\\." + name);
        }
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
