package dev.aftermath.leads.harness;

import com.fasterxml.jackson.annotation.JsonValue;

/** How the worker's calls reach the sandboxes. */
public enum Engine {
    DIRECT("deterministic-memory"),
    HTTP("loopback-http");

    private final String word;

    Engine(String word) {
        this.word = word;
    }

    @JsonValue
    @Override
    public String toString() {
        return word;
    }
}
