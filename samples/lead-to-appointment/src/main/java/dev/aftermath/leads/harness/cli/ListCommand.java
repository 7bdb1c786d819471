package dev.aftermath.leads.harness.cli;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.harness.Catalogue;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "Lists the bundled scenarios.")
final class ListCommand implements Runnable {

    @Mixin
    Terminal terminal;

    @Override
    public void run() {
        List<Scenario> scenarios = Catalogue.all();
        int width = scenarios.stream()
                        .mapToInt(scenario -> scenario.id().length())
                        .max()
                        .orElse(0)
                + 2;
        scenarios.forEach(scenario ->
                terminal.line(scenario.id() + " ".repeat(width - scenario.id().length()) + scenario.title()));
    }
}
