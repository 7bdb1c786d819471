package shop;

import static io.restassured.RestAssured.when;

import io.quarkus.test.InjectMock;
import io.quarkus.test.junit.QuarkusTest;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;

/** Knows nothing of Aftermath. */
@QuarkusTest
class MockTest {
    @InjectMock
    @RestClient
    InventoryClient inventory;

    @Test
    void theMockTakesTheCall() {
        when().post("/orders").then().statusCode(201);
        Mockito.verify(inventory).reserve("order-1", new Order("1"));
    }
}
