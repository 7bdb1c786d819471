package dev.aftermath.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.provider.ArgumentsSource;

/** Gives a {@code @ParameterizedTest} one {@link dev.aftermath.appointments.Scenario} per file. A folder with none fails the test. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@ArgumentsSource(ScenarioArguments.class)
public @interface ScenarioSource {
    /** Files and folders, relative to the working directory, which under Maven is the module's. */
    String[] value();
}
