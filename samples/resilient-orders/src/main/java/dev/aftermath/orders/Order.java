package dev.aftermath.orders;

public record Order(String id, String sku) {}
