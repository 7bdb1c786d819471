package dev.aftermath.it;

import static dev.aftermath.it.GreeterService.GREETED;
import static dev.aftermath.it.GreeterService.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Call;
import dev.aftermath.Claim;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.Target;
import dev.aftermath.fault.FaultWindow;
import dev.aftermath.it.shop.Greeter;
import dev.aftermath.it.shop.GreeterGrpc.GreeterBlockingStub;
import dev.aftermath.it.shop.Text;
import io.grpc.Status;
import io.quarkus.grpc.GrpcClient;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.operators.multi.processors.UnicastProcessor;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@QuarkusTestResource(FreePorts.class)
class GrpcTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final String SAY_HELLO = "shop.Greeter/SayHello";

    @Inject
    Faults faults;

    @Inject
    Explorer explorer;

    @GrpcClient
    GreeterBlockingStub greeter;

    @GrpcClient("greeter")
    Greeter reactive;

    @GrpcClient
    GreeterBlockingStub spare;

    @GrpcClient
    GreeterBlockingStub down;

    @GrpcClient
    GreeterBlockingStub encrypted;

    @GrpcClient
    GreeterBlockingStub remote;

    @BeforeEach
    void forgetGreetings() {
        GREETED.clear();
    }

    private Target target(String client) {
        return faults.target(GreeterBlockingStub.class, GrpcClient.Literal.of(client));
    }

    private static String hello(GreeterBlockingStub stub) {
        return stub.withDeadlineAfter(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .sayHello(text("A"))
                .getValue();
    }

    private static void assertFails(Status.Code code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .satisfies(failure ->
                        assertThat(Status.fromThrowable(failure).getCode()).isEqualTo(code));
    }

    /** It sends one line and keeps its side open until the first reply. */
    private Text chat() {
        UnicastProcessor<Text> lines = UnicastProcessor.create();
        lines.onNext(text("ping"));
        CompletableFuture<Text> first = new CompletableFuture<>();
        reactive.chat(lines).subscribe().with(first::complete, first::completeExceptionally);
        try {
            return first.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } finally {
            lines.onComplete();
        }
    }

    @Test
    void aCallIsAGapUntilTheTestSaysWhatItDoes() {
        Explorer brief = explorer.depth(1).menu("fails-with:UNAVAILABLE");
        Explorer.Operation greet =
                trial -> catchThrowable(() -> hello(greeter)) == null ? Claim.SUCCEEDED : Claim.UNKNOWN;

        assertThat(brief.explore(greet).gaps())
                .singleElement()
                .asString()
                .contains("readOnly(\"" + SAY_HELLO + "\")", "allowing(\"" + SAY_HELLO + "\")");
        brief.readOnly(SAY_HELLO).explore(greet).assertSafe();
        brief.allowing(SAY_HELLO).explore(greet).assertSafe();
    }

    @Test
    void callsAreRecordedByMethodWithTheirStatus() {
        assertThat(hello(greeter)).isEqualTo("Hello A");
        assertFails(Status.Code.NOT_FOUND, () -> greeter.sayHello(text("")));
        assertThat(chat().getValue()).isEqualTo("ping");

        assertThat(target("greeter").calls(SAY_HELLO).traffic().calls())
                .extracting(Call::status)
                .containsExactly(200, 404);
        assertThat(faults.target(Greeter::chat).traffic().count()).isEqualTo(1);
    }

    @Test
    void aHangMeetsTheDeadlineAndSparesOtherMethodsAndClients() {
        hello(greeter);
        try (ActiveFault hang = faults.target(Greeter::sayHello).hangs()) {
            assertFails(
                    Status.Code.DEADLINE_EXCEEDED,
                    () -> greeter.withDeadlineAfter(1, TimeUnit.SECONDS).sayHello(text("B")));
            assertThat(greeter.spell(text("ab"))).toIterable().hasSize(2);
            assertThat(hello(spare)).isEqualTo("Hello A");
        }

        assertThat(hello(greeter)).isEqualTo("Hello A");
        assertThat(GREETED).doesNotContain("B");
    }

    @ParameterizedTest
    @CsvSource({"greeter, RESOURCE_EXHAUSTED", "spare, 8", "down, resource_exhausted"})
    void aCallFailsWithAStatusAndIsNotApplied(String client, String code) {
        target(client).failsWith(code);

        assertFails(
                Status.Code.RESOURCE_EXHAUSTED,
                () -> hello(
                        Map.of("greeter", greeter, "spare", spare, "down", down).get(client)));
        assertThat(GREETED).isEmpty();
        assertThat(target(client).traffic().calls()).extracting(Call::status).containsExactly(429);
    }

    @Test
    void aDialogueFailsWithoutWaitingForItsEnd() {
        faults.target(Greeter::chat).failsWith("ABORTED");

        assertFails(Status.Code.ABORTED, this::chat);
    }

    @Test
    void aLostReplyWasApplied() {
        target("greeter").forFirst(1).losesReply();

        assertFails(Status.Code.INTERNAL, () -> hello(greeter));
        assertThat(GREETED).containsExactly("A");
        assertThat(hello(greeter)).isEqualTo("Hello A");
    }

    @Test
    void aDialogueLosesItsFirstReplyWithoutWaitingForItsEnd() {
        faults.target(Greeter::chat).losesReply();

        assertFails(Status.Code.INTERNAL, this::chat);
    }

    @Test
    void aCallIsDeliveredTwice() {
        target("greeter").deliversTwice();

        assertThat(hello(greeter)).isEqualTo("Hello A");
        assertThat(GREETED).containsExactly("A", "A");
    }

    @Test
    void aStreamStallsBetweenMessages() {
        // Each message is a prefix of 5 bytes and 3 of its own.
        ActiveFault stall = target("greeter").hangs(Moment.afterBytes(16));
        Iterator<Text> letters = greeter.withDeadlineAfter(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .spell(text("abc"));

        assertThat(List.of(letters.next(), letters.next()))
                .extracting(Text::getValue)
                .containsExactly("a", "b");
        assertThat(target("greeter").traffic().calls()).extracting(Call::status).containsExactly(0);
        stall.close();
        assertThat(letters).toIterable().extracting(Text::getValue).containsExactly("c");
    }

    @Test
    void aStreamEndsEarlyWithTheStatusOk() {
        ActiveFault fault = target("greeter").endsStream(Moment.afterMessages(2));

        assertThat(greeter.spell(text("abcd")))
                .toIterable()
                .extracting(Text::getValue)
                .containsExactly("a", "b");
        assertThat(hello(greeter)).isEqualTo("Hello A");
        assertThat(fault.strikes()).isEqualTo(1);
        assertThat(target("greeter").traffic().calls()).extracting(Call::status).containsExactly(200, 200);
    }

    @Test
    void aDialogueEndsEarlyWhileItsClientStillSends() {
        faults.target(Greeter::chat).endsStream(Moment.afterMessages(1));
        UnicastProcessor<Text> lines = UnicastProcessor.create();
        lines.onNext(text("ping"));
        lines.onNext(text("pong"));

        assertThat(reactive.chat(lines).collect().asList().await().atMost(PATIENCE))
                .extracting(Text::getValue)
                .containsExactly("ping");
    }

    @Test
    void theExplorerCutsAStreamOfSeveralMessages() {
        assertThat(spellings("abc")).containsOnly("abc", "failed", "a failed");
        assertThat(spellings("a")).containsOnly("a", "failed");
    }

    /** What the client reads in the trials of the default menu. */
    private List<String> spellings(String word) {
        List<String> read = new CopyOnWriteArrayList<>();
        explorer.depth(1)
                .readOnly("shop.Greeter/Spell")
                .explore(trial -> {
                    StringBuilder letters = new StringBuilder();
                    Throwable failure = catchThrowable(() ->
                            greeter.spell(text(word)).forEachRemaining(letter -> letters.append(letter.getValue())));
                    read.add((letters + (failure == null ? "" : " failed")).strip());
                    return failure == null ? Claim.SUCCEEDED : Claim.UNKNOWN;
                })
                .assertSafe();
        return read;
    }

    @RepeatedTest(20) // The channel changes its state on another thread.
    void theChannelRecoversAsSoonAsAnOutageEnds() {
        hello(greeter);
        try (ActiveFault outage = target("greeter").unavailable()) {
            assertFails(Status.Code.UNAVAILABLE, () -> hello(greeter));
            assertFails(Status.Code.UNAVAILABLE, () -> hello(greeter));
            assertThat(outage.strikes()).isEqualTo(2);
        }

        assertThat(hello(greeter)).isEqualTo("Hello A");
    }

    @Test
    void anUpstreamThatIsNotRunningIsUnavailable() {
        assertFails(Status.Code.UNAVAILABLE, () -> hello(down));
    }

    @Test
    void theGuardNamesAFaultThatNeverStruck() {
        FaultWindow fault =
                (FaultWindow) target("greeter").calls("shop.Greeter/Spell").failsWith("INTERNAL");
        hello(greeter);

        assertThat(fault.verdict().message())
                .contains("on grpc-client:greeter never struck", "shop.Greeter/SayHello (1 call)");
        assertFails(Status.Code.INTERNAL, () -> greeter.spell(text("a")).next());
    }

    @Test
    void whatCannotWorkIsRefusedWithARemedy() {
        assertThatThrownBy(target("encrypted").calls(SAY_HELLO)::traffic)
                .hasMessageContaining("can't be told: its session is encrypted");
        assertThatThrownBy(() -> target("greeter").failsWith("OK"))
                .hasMessageContaining(
                        "'OK' is not a gRPC error. Use a name such as UNAVAILABLE, or a number from 1 to 16");
        assertThatThrownBy(() -> target("encrypted").losesReply())
                .hasMessageContaining("its channel is encrypted, so Aftermath sees bytes and not calls");
        assertThatThrownBy(() -> target("remote"))
                .hasMessage(
                        "grpc-client:remote has no proxy: it uses TLS, and a certificate for greeter.invalid isn't one for the proxy. Use a server on localhost, or set plain-text=true for tests.");
    }
}
