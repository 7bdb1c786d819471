package shop;

import io.quarkus.test.junit.QuarkusIntegrationTest;

/** Runs the manual's tests again, against the packaged application. */
@QuarkusIntegrationTest
class PaymentIT extends PaymentTest {}
