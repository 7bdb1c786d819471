package dev.aftermath.time;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Calls of these methods go to the annotated one instead. Where they are not static, it takes the receiver first. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.CLASS)
public @interface Replaces {
    /** Each is a class's name, a dot and the method's name. */
    String[] value();
}
