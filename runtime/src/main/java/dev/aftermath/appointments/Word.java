package dev.aftermath.appointments;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum constant that files spell in lower case. */
public interface Word {
    String name();

    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
