package dev.aftermath;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A library may change its internals in any release, so they are called only where the start checks them. */
class PublicApiOnlyTest {
    private static final Pattern INTERNAL = Pattern.compile(String.join(
            "|",
            "(io|org|com)\\..*\\.(impl|apiimpl|internals?)\\..*",
            // An extension's runtime package, and the recorders of the core.
            "io\\.quarkus\\..+\\.runtime\\..*",
            "io\\.quarkus\\..*Recorder",
            "io\\.smallrye\\.faulttolerance\\.(?!api\\.).*",
            "io\\.agroal\\.pool\\..*"));

    @Test
    void onlyOnePackageCallsTheInternalsOfLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.aftermath.quarkus.internals", "dev.aftermath.quarkus.client.restclient")
                .should()
                .accessTargetWhere(describe(
                        "is internal to a library",
                        access -> INTERNAL.matcher(access.getTargetOwner().getName())
                                .matches()))
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages("dev.aftermath"));
    }
}
