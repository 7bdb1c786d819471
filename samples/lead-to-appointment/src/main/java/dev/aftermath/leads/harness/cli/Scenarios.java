package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import dev.aftermath.leads.harness.variants.Variant;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the scenarios that a command's arguments name. All of them name only variants that exist. */
final class Scenarios {

    private Scenarios() {}

    static Scenario byIdOrFile(String argument, FileAccess files) {
        if (Catalogue.ids().contains(argument)) {
            return Catalogue.load(argument);
        }
        if (argument.matches("[\\w-]*") && !Files.exists(Path.of(argument))) {
            throw new BadInput("'" + argument + "' is neither a file nor a bundled scenario. Those are "
                    + String.join(", ", Catalogue.ids()) + ".");
        }
        return load(Path.of(argument), files);
    }

    static Scenario load(Path file, FileAccess files) {
        files.reads(file);
        return load(file);
    }

    static Scenario load(Path file) {
        Scenario scenario = Scenario.load(file);
        scenario.mutations().forEach(mutation -> Variant.declared(scenario, mutation));
        return scenario;
    }
}
