package dev.aftermath;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Holds the table in docs/architecture.md. */
class ArchitectureTest {

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.aftermath");

    private static final Map<String, String> MAY_IMPORT = Map.ofEntries(
            Map.entry("probe", ""),
            Map.entry("process", ""),
            Map.entry("redact", ""),
            Map.entry("root", "probe"),
            Map.entry("history", "root redact"),
            Map.entry("time", "history vertx"),
            Map.entry("fault", "root redact history"),
            Map.entry("effect", "root redact history"),
            Map.entry("check", "root redact history effect"),
            Map.entry("sandbox", "root redact history effect"),
            Map.entry("trial", "root probe redact history time fault effect check"),
            Map.entry("search", "root redact history fault effect check trial"),
            Map.entry("wire", "root redact history fault effect sandbox vertx netty"),
            Map.entry("protocol", "root redact history time fault effect sandbox wire vertx netty"),
            Map.entry("report", "root redact history fault effect check trial search"),
            Map.entry(
                    "appointments",
                    "root redact history fault effect check sandbox trial search wire protocol report vertx netty"));
    private static final Set<String> MAY_IMPORT_ALL = Set.of("quarkus", "dev");
    private static final Set<String> DETERMINISTIC =
            Set.of("root", "redact", "history", "fault", "effect", "check", "sandbox", "search");
    private static final Pattern CLOCK_OR_CHANCE = Pattern.compile(
            "java\\.lang\\.System\\.(nanoTime|currentTimeMillis).*|java\\.time\\.\\w+\\.(now|system\\w*)\\(.*|java\\.lang\\.Math\\.random.*"
                    + "|java\\.util\\.(Splittable)?Random\\.<init>\\(\\)|java\\.util\\.UUID\\.randomUUID.*|.*\\.(ThreadLocal|Secure)Random\\..*");

    /** Our package's first name, or the library's, or null for what the table doesn't limit. */
    private static String layer(JavaClass type) {
        Matcher name = Pattern.compile("dev\\.aftermath(?:\\.(\\w+).*)?|io\\.(vertx|netty|quarkus)\\b.*")
                .matcher(type.getPackageName());
        if (!name.matches()) {
            return null;
        }
        return name.group(2) != null ? name.group(2) : Objects.requireNonNullElse(name.group(1), "root");
    }

    @Test
    void everyPackageIsInTheTable() {
        assertThat(CLASSES.stream().map(ArchitectureTest::layer))
                .allMatch(layer -> MAY_IMPORT.containsKey(layer) || MAY_IMPORT_ALL.contains(layer));
    }

    @Test
    void importsRunOneWay() {
        MAY_IMPORT.forEach((layer, allowed) -> {
            List<String> names = List.of((layer + " " + allowed).split(" "));
            noClasses()
                    .that(describe("are in " + layer, type -> layer.equals(layer(type))))
                    .should()
                    .dependOnClassesThat(describe(
                            "are outside " + names, type -> layer(type) != null && !names.contains(layer(type))))
                    .allowEmptyShould(true)
                    .check(CLASSES);
        });
    }

    @Test
    void thePartsOfAppointmentsRunOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("format")
                .definedBy("..appointments.format")
                .layer("services")
                .definedBy("..appointments.services")
                .layer("rules")
                .definedBy("..appointments.rules")
                .layer("engine")
                .definedBy("..appointments.engine")
                .whereLayer("format")
                .mayNotAccessAnyLayer()
                .whereLayer("services")
                .mayNotAccessAnyLayer()
                .whereLayer("rules")
                .mayOnlyAccessLayers("services")
                .whereLayer("engine")
                .mayOnlyAccessLayers("format", "services", "rules")
                .check(CLASSES);
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCoreReadsNoClockAndTakesNoChance() {
        noClasses()
                .that(describe("are in " + DETERMINISTIC, type -> DETERMINISTIC.contains(layer(type))))
                .should()
                .accessTargetWhere(describe(
                        "is a clock or unseeded",
                        access -> CLOCK_OR_CHANCE
                                .matcher(access.getTarget().getFullName())
                                .matches()))
                .check(CLASSES);
    }
}
