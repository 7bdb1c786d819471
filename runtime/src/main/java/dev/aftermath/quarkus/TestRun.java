package dev.aftermath.quarkus;

import dev.aftermath.fault.Lifecycle;
import dev.aftermath.fault.Verdict;
import dev.aftermath.history.History;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.WallTime;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** What happens around each test. The JUnit callbacks call it. */
@Singleton
public class TestRun {

    /** A CDI event: a test begins, with an empty history. */
    public record Started(Class<?> testClass) {}

    private static final Logger LOG = Logger.getLogger("dev.aftermath");

    private final Targets targets;
    private final Lifecycle lifecycle;
    private final Consumer<Started> started;

    @Inject
    TestRun(Targets targets, Lifecycle lifecycle, Event<Started> started) {
        this(targets, lifecycle, started::fire);
    }

    public TestRun(Targets targets, Lifecycle lifecycle, Consumer<Started> started) {
        this.targets = targets;
        this.lifecycle = lifecycle;
        this.started = started;
    }

    /** Whether a class is a {@code @QuarkusTest}, which Quarkus makes a bean too. */
    public static boolean isTest(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getAnnotations()))
                .flatMap(annotation -> Stream.concat(
                        Stream.of(annotation),
                        Stream.of(annotation.annotationType().getAnnotations())))
                .anyMatch(annotation ->
                        annotation.annotationType().getName().equals("io.quarkus.test.junit.QuarkusTest"));
    }

    public void begin(String test, Class<?> testClass) {
        if (lifecycle.beginTest(test)) {
            targets.recorder().switchTo(History.bounded(new WallTime()));
            started.accept(new Started(testClass));
        }
    }

    /** Ends the test's faults, and throws an {@link AssertionError} for those that never struck. */
    public void end(String test) {
        List<String> failures = new ArrayList<>();
        for (Verdict verdict : lifecycle.endTest(test)) {
            switch (verdict.outcome()) {
                case FAILED -> failures.add(verdict.message());
                case UNVERIFIED -> LOG.warnf("%s: %s", test, verdict.message());
                case STRUCK -> LOG.debugf("%s: %s", test, verdict.message());
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
    }
}
