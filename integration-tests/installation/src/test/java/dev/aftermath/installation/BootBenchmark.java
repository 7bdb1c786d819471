package dev.aftermath.installation;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the start of the test JVM to its first test, in one application with and without the dependency. */
class BootBenchmark {
    private static final int RUNS = Integer.getInteger("boots", 7);
    private static final Pattern BOOTED = Pattern.compile("Booted in (\\d+) ms, with (\\d+) ms of CPU time");

    @Test
    void addedToABoot(@TempDir Path home) throws Exception {
        Installation installation = Installation.in(home);
        Application plain = Application.create(installation, "shop");
        Application equipped = Application.create(installation, "shop").withAftermath("provided");
        List<MatchResult> without = new ArrayList<>();
        List<MatchResult> with = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            without.add(boot(plain));
            with.add(boot(equipped));
        }
        System.out.printf("%n%-44s %12s %12s%n", "A @QuarkusTest boot, three REST Clients", "wall ms", "CPU ms");
        String row = "  %-42s %12d %12d%n";
        System.out.printf(row, "without Aftermath", median(without, 1), median(without, 2));
        System.out.printf(
                row, "added (goal 300 ms)", median(with, 1) - median(without, 1), median(with, 2) - median(without, 2));
    }

    private static MatchResult boot(Application application) throws Exception {
        return BOOTED.matcher(application.maven("test", "-Dtest=PriceTest").output())
                .results()
                .findFirst()
                .orElseThrow();
    }

    private static long median(List<MatchResult> boots, int group) {
        return boots.stream()
                .mapToLong(boot -> Long.parseLong(boot.group(group)))
                .sorted()
                .toArray()[boots.size() / 2];
    }
}
