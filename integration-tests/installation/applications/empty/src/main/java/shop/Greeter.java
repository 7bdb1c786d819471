package shop;

import jakarta.inject.Singleton;

@Singleton
public class Greeter {
    String greet() {
        return "hello";
    }
}
