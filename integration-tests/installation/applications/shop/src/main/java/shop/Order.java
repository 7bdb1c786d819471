package shop;

public record Order(String orderId) {}
