package dev.aftermath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.net.RequestOptions;
import com.stripe.param.PaymentIntentCreateParams;
import com.stripe.param.RefundCreateParams;
import dev.aftermath.Claim;
import dev.aftermath.Effect;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Finding;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Targets;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.URI;
import java.util.function.Function;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A vendor's own SDK, on a sandbox that is made from an OpenAPI file and has no bean. */
@QuarkusTest
class StripeSdkTest {
    @Inject
    Explorer explorer;

    @Inject
    Effects effects;

    @ConfigProperty(name = "app.stripe.url")
    String url;

    private StripeClient stripe;

    /** The SDK has four addresses, and each is the vendor's by default. */
    @BeforeEach
    void pointTheSdkAtTheSandboxAlone() {
        URI address = URI.create(url);
        assertThat(address.getHost()).isEqualTo("127.0.0.1");
        assertThat(Targets.current().at(address.getPort()))
                .hasValueSatisfying(
                        target -> assertThat(((HttpTarget) target).sandboxed()).isTrue());
        Stripe.enableTelemetry = false;
        stripe = StripeClient.builder()
                .setApiKey("not-a-key")
                .setApiBase(url)
                .setFilesBase(url)
                .setConnectBase(url)
                .setMeterEventsBase(url)
                .build();
    }

    private Refund payAndRefund(String order, Function<String, RequestOptions> options) throws StripeException {
        PaymentIntentCreateParams payment = PaymentIntentCreateParams.builder()
                .setAmount(1999L)
                .setCurrency("eur")
                .setCaptureMethod(PaymentIntentCreateParams.CaptureMethod.MANUAL)
                .putMetadata("order_id", order)
                .build();
        PaymentIntent intent = stripe.v1().paymentIntents().create(payment, options.apply("pay-" + order));
        stripe.v1().paymentIntents().capture(intent.getId(), options.apply("capture-" + order));
        RefundCreateParams refund =
                RefundCreateParams.builder().setPaymentIntent(intent.getId()).build();
        return stripe.v1().refunds().create(refund, options.apply("refund-" + order));
    }

    /** The SDK then makes up a key for each call, which doesn't outlast that call. */
    private static RequestOptions withoutKey(String unused) {
        return RequestOptions.getDefault();
    }

    private static RequestOptions withKey(String key) {
        return RequestOptions.builder().setIdempotencyKey(key).build();
    }

    private Explorer.Operation checkout(Function<String, RequestOptions> options) {
        return trial -> {
            try {
                payAndRefund(trial.id(), options);
                return Claim.SUCCEEDED;
            } catch (StripeException | RuntimeException failed) {
                // The SDK throws a NullPointerException at an error that has no body, as a gateway's may.
                return Claim.UNKNOWN;
            }
        };
    }

    @Test
    void aPaymentIsCreatedCapturedAndRefunded() throws StripeException {
        Refund refund = payAndRefund("7", StripeSdkTest::withoutKey);

        assertThat(stripe.v1().paymentIntents().retrieve(refund.getPaymentIntent()))
                .extracting(
                        PaymentIntent::getAmount,
                        PaymentIntent::getStatus,
                        intent -> intent.getMetadata().get("order_id"))
                .containsExactly(1999L, "succeeded", "7");
        assertThat(effects.of("custom:stripe"))
                .extracting(
                        Effect::kind,
                        Effect::resource,
                        effect -> effect.after().path("status").asText())
                .containsExactly(
                        tuple(Effect.Kind.CREATE, "/v1/payment_intents", "requires_capture"),
                        tuple(Effect.Kind.UPDATE, "/v1/payment_intents", "succeeded"),
                        tuple(Effect.Kind.CREATE, "/v1/refunds", ""));
    }

    @Test
    void aForbiddenRequestIsTheSdksOwnException() {
        PaymentIntentCreateParams noAmount =
                PaymentIntentCreateParams.builder().setCurrency("eur").build();

        assertThatExceptionOfType(InvalidRequestException.class)
                .isThrownBy(() -> stripe.v1().paymentIntents().create(noAmount))
                .withMessageContaining("The field amount is required.")
                .satisfies(refusal -> assertThat(refusal.getParam()).isEqualTo("amount"));
    }

    @Test
    void theExplorerFindsTheMissingKeyAndPassesTheFix() {
        Explorer singleFaults = explorer.depth(1);

        assertThat(singleFaults.explore(checkout(StripeSdkTest::withoutKey)).findings())
                .extracting(Finding::kind, Finding::flaky)
                .containsOnly(tuple("duplicate_effect", false));
        singleFaults.explore(checkout(StripeSdkTest::withKey)).assertSafe();
    }
}
