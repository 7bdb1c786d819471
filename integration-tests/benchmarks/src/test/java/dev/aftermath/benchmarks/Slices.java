package dev.aftermath.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Runs contenders in turns, so that the machine's moods hit them alike, and prints each one's medians. */
final class Slices {

    /** Seconds per operation. CPU time is that of this whole process, its servers, its collector and its live children included. */
    record Median(double wall, double cpu) {}

    private static final int COUNT = 7;
    private static final Duration LENGTH = Duration.ofMillis(700);
    private static final Duration WARM_UP = Duration.ofSeconds(Long.getLong("warm-up", 15));
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final Map<String, LongSupplier> contenders = new LinkedHashMap<>();

    /** The batch does some work, and returns how many operations that was. */
    Slices add(String name, LongSupplier batch) {
        contenders.put(name, batch);
        return this;
    }

    Map<String, Median> run(String title) {
        contenders.values().forEach(batch -> slice(batch, WARM_UP));
        Map<String, List<Median>> slices = new LinkedHashMap<>();
        for (int i = 0; i < COUNT; i++) {
            contenders.forEach((name, batch) ->
                    slices.computeIfAbsent(name, first -> new ArrayList<>()).add(slice(batch, LENGTH)));
        }
        System.out.printf(Locale.ROOT, "%n%-44s %12s %12s %12s%n", title, "per second", "wall ms", "CPU ms");
        Map<String, Median> medians = new LinkedHashMap<>();
        slices.forEach((name, all) -> {
            Median median = new Median(
                    median(all.stream().map(Median::wall)), median(all.stream().map(Median::cpu)));
            System.out.printf(
                    Locale.ROOT,
                    "  %-42s %12.1f %12.4f %12.4f%n",
                    name,
                    1 / median.wall(),
                    median.wall() * 1e3,
                    median.cpu() * 1e3);
            medians.put(name, median);
        });
        return medians;
    }

    static double median(Stream<Double> values) {
        List<Double> sorted = values.sorted().toList();
        return sorted.get(sorted.size() / 2);
    }

    private static long cpuNanos() {
        return ProcessHandle.current()
                        .children()
                        .flatMap(child -> child.info().totalCpuDuration().stream())
                        .mapToLong(Duration::toNanos)
                        .sum()
                + SYSTEM.getProcessCpuTime();
    }

    private static Median slice(LongSupplier batch, Duration length) {
        long cpu = cpuNanos();
        long start = System.nanoTime();
        long operations = 0;
        do {
            operations += batch.getAsLong();
        } while (System.nanoTime() - start < length.toNanos());
        return new Median((System.nanoTime() - start) / 1e9 / operations, (cpuNanos() - cpu) / 1e9 / operations);
    }
}
