package dev.aftermath.incidents.payments;

public record Charge(String orderId, int cents) {}
