package dev.aftermath.leads;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {

    private static final String WORKER = "dev.aftermath.leads.worker";

    @Test
    void theWorkerImportsNothingOfAftermathOrTheHarness() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAPackage("dev.aftermath..").and(not(resideInAPackage(WORKER))))
                .check(new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .importPackages(WORKER));
    }
}
