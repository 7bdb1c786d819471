package dev.aftermath.leads.worker;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A service's answer: the lead's active rows, oldest first. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Items(List<Item> items) {

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Item(String id, @Nullable String status) {}

    public Optional<Item> first() {
        return items.stream().findFirst();
    }
}
