package dev.aftermath.quarkus.explore;

import dev.aftermath.search.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each exploration a folder of its own, named after the test, so that a rerun replaces its report. */
final class ReportFolders {
    private static final Path ROOT = Path.of("target", "aftermath").toAbsolutePath();

    private final Map<String, Integer> uses = new ConcurrentHashMap<>();

    private final String suffix;

    /** {@code suffix} sets apart the reports of a test that runs in two ways. */
    ReportFolders(String suffix) {
        this.suffix = suffix;
    }

    /** The test method that is exploring, or else whatever called the explorer. */
    static String caller() {
        List<StackWalker.StackFrame> callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.dropWhile(frame -> frame.getDeclaringClass() == ReportFolders.class
                                || frame.getDeclaringClass() == LiveExplorer.class)
                        .toList());
        Class<?> test = callers.stream()
                .filter(ReportFolders::isTest)
                .findFirst()
                .orElse(callers.get(0))
                .getDeclaringClass();
        // The outermost, since inner ones are the test's helpers.
        StackWalker.StackFrame frame = callers.stream()
                .filter(caller -> caller.getDeclaringClass() == test)
                .reduce((inner, outer) -> outer)
                .orElseThrow();
        return frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1) + "." + frame.getMethodName();
    }

    private static boolean isTest(StackWalker.StackFrame frame) {
        return frame.getDeclaringClass().getName().matches(".*(Test|Tests|IT)(\\$.*)?");
    }

    Path next(String caller, Scope.Shard shard) {
        String name = caller.replaceAll("[^\\w.]", "_") + suffix + (shard.count() > 1 ? "-shard-" + shard.index() : "");
        int use = uses.merge(name, 1, Integer::sum);
        return ROOT.resolve(use == 1 ? name : name + "-" + use);
    }
}
