package dev.aftermath.incidents.webhooks;

/** A customer's plan, as the billing provider announces it. Each change raises the revision. */
public record Plan(String name, int revision) {}
