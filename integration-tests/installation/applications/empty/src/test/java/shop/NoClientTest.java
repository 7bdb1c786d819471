package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.aftermath.Faults;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class NoClientTest {
    @Inject
    Greeter greeter;

    @Inject
    Faults faults;

    @Test
    void theApplicationWorks() {
        assertEquals("hello", greeter.greet());
    }

    @Test
    void thereIsNothingToBreak() {
        String message = assertThrows(IllegalArgumentException.class, () -> faults.target("rest-client:inventory"))
                .getMessage();
        assertTrue(message.contains("This application has none."), message);
    }
}
