package dev.aftermath.trial;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.aftermath.history.Json;

/**
 * Who runs while a call is held.
 *
 * @param name what the test calls it, or else empty
 */
public record Rival(Kind kind, String name) {

    public static final Rival SAME_REQUEST = new Rival(Kind.SAME_REQUEST, "");
    public static final Rival FRESH_ID = new Rival(Kind.FRESH_ID, "");
    public static final Rival WEBHOOKS = new Rival(Kind.WEBHOOKS, "");
    public static final Rival JOBS = new Rival(Kind.JOBS, "");

    public static final String OVERLAPS = "overlaps";
    public static final String RACES = "races";

    public enum Kind {
        SAME_REQUEST,
        FRESH_ID,
        ALONGSIDE,
        WEBHOOKS,
        JOBS
    }

    public static Rival alongside(String name) {
        return new Rival(Kind.ALONGSIDE, name);
    }

    /** Reads what follows {@code races:} in a plan. */
    static Rival named(String text) {
        return switch (text) {
            case "webhooks" -> WEBHOOKS;
            case "jobs" -> JOBS;
            default -> alongside(text.startsWith("\"") ? Json.read(text).asText() : text);
        };
    }

    /** Whether it makes a claim of its own. The others are part of the first caller's work. */
    boolean isCaller() {
        return kind != Kind.WEBHOOKS && kind != Kind.JOBS;
    }

    /** What a story says when it begins, or the operation does because this one {@code isHeld}. */
    String entrance(boolean isHeld) {
        return switch (kind) {
            case SAME_REQUEST -> "the same request comes again";
            case FRESH_ID -> "a request with another id comes";
            case ALONGSIDE -> isHeld ? "the operation comes while '" + name + "' waits" : "'" + name + "' comes";
            case WEBHOOKS -> "the webhooks come";
            case JOBS -> "the scheduled jobs run";
        };
    }

    @Override
    public String toString() {
        return switch (kind) {
            case SAME_REQUEST -> OVERLAPS;
            case FRESH_ID -> RACES;
            case WEBHOOKS -> RACES + ":webhooks";
            case JOBS -> RACES + ":jobs";
            case ALONGSIDE -> RACES + ":" + (name.matches("(?!(webhooks|jobs)$)[\\w-]+") ? name : new TextNode(name));
        };
    }
}
