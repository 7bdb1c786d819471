package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.aftermath.ActiveFault;
import dev.aftermath.Claim;
import dev.aftermath.Effects;
import dev.aftermath.Explorer;
import dev.aftermath.Faults;
import dev.aftermath.Target;
import dev.aftermath.it.support.Drill;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.Mailer;
import io.quarkus.mailer.MailerName;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.vertx.VertxContextSupport;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(JvmServers.class)
class MailerTest {
    @Inject
    Faults faults;

    @Inject
    Effects effects;

    @Inject
    Explorer explorer;

    @Inject
    @MailerName("orders")
    Mailer orders;

    @Inject
    @MailerName("patient")
    Mailer patient;

    @Inject
    Mailer mocked;

    @Inject
    @Any
    Instance<ReactiveMailer> reactive;

    @Inject
    @MailerName("explored")
    Mailer explored;

    Function<String, Long> mailsAbout;

    private static Mail mail(String subject) {
        return Mail.withText("customer@example.test", subject, "Thank you.");
    }

    private Target smtp(String name) {
        return faults.target(Mailer.class, MailerName.Literal.of(name));
    }

    /**
     * Sends from an event loop. From any other thread, the Vert.x mail client now and then misses the greeting of a server
     * as quick as this one, with or without a proxy, and waits for ever.
     */
    private void deliver(String mailer, Mail mail) throws Throwable {
        VertxContextSupport.subscribeAndAwait(
                () -> reactive.select(MailerName.Literal.of(mailer)).get().send(mail));
    }

    private void deliver(String mailer, String subject) throws Throwable {
        deliver(mailer, mail(subject));
    }

    private Claim send(String mailer, Mail mail) {
        return catchThrowable(() -> deliver(mailer, mail)) == null ? Claim.SUCCEEDED : Claim.UNKNOWN;
    }

    private Claim send(String mailer, String subject) {
        return send(mailer, mail(subject));
    }

    private Claim sendWithRetry(String mailer, String subject) {
        return send(mailer, subject) == Claim.SUCCEEDED ? Claim.SUCCEEDED : send(mailer, subject);
    }

    @Test
    void drill() {
        new Drill(smtp("orders"), () -> orders.send(mail("drill"))).run("TimeoutException");
    }

    @Test
    void aMockedMailerSaysSo() {
        assertThatThrownBy(() -> faults.target(Mailer.class))
                .hasMessage(
                        "mailer:<default> has no proxy: it is mocked, so it sends nothing. Set quarkus.mailer.mock=false, and point it at a mail server such as GreenMail.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MAIL", "RCPT", "DATA"})
    void aRefusedMailIsNotDeliveredAndTheNextIs(String command) throws Throwable {
        smtp("patient").calls(command).forFirst(1).failsWith("451 4.3.0 Try later");
        assertThatThrownBy(() -> deliver("patient", command)).hasStackTraceContaining("451 4.3.0 Try later");
        deliver("patient", command);
        assertThat(mailsAbout.apply(command)).isEqualTo(1);
        assertThat(effects.of("mailer:patient")).hasSize(1);
    }

    @Test
    void aMailWhoseReplyIsLostIsSentAgain() {
        smtp("patient").calls("DATA").forFirst(1).losesReply();
        assertThat(sendWithRetry("patient", "lost")).isEqualTo(Claim.SUCCEEDED);
        assertThat(mailsAbout.apply("lost")).isEqualTo(2);
        assertThatThrownBy(effects::assertNoViolations)
                .hasMessageContaining("The same addition to mail took effect more often than the client was told");
    }

    @Test
    void theExplorerFindsTheSecondMailAndPassesTheFixes() {
        // After a broken connection the client now and then waits for its time-out, which is no fault of the
        // operation's.
        Drill.eventually(() -> assertThat(send("explored", "warm-up")).isEqualTo(Claim.SUCCEEDED));
        Explorer mails = explorer.depth(1).settleWithin(Duration.ZERO).ignoring("no_recovery", "unresolved_outcome");
        assertThat(mails.explore(trial -> sendWithRetry("explored", trial.id())).findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo("duplicate_effect");
                    assertThat(finding.plan()).isEqualTo("loses-reply on mailer:explored DATA #1");
                });

        Set<String> attempted = ConcurrentHashMap.newKeySet();
        // At most once: the price is a caller who may never learn the outcome.
        mails.explore(trial -> attempted.add(trial.id()) ? send("explored", trial.id()) : Claim.UNKNOWN)
                .assertSafe();

        // At least once, with an id by which a mailbox knows the copy.
        mails.explore(trial -> send(
                        "explored",
                        mail(trial.id())
                                .setHtml("<p>Thank you.</p>")
                                .addHeader("Message-ID", "<" + trial.id() + "@example.test>")))
                .assertSafe();
    }

    @Test
    void aTransactionsDeadlineDoesNotFreeAMailerButItsOwnTimeOutDoes() throws Throwable {
        deliver("patient", "pooled");
        deliver("orders", "pooled");
        Function<Mailer, CompletableFuture<Void>> inTransaction = mailer -> CompletableFuture.runAsync(
                () -> QuarkusTransaction.requiringNew().timeout(1).run(() -> mailer.send(mail("hang"))),
                task -> new Thread(task).start());
        CompletableFuture<Void> stuck;
        try (ActiveFault first = smtp("patient").hangs()) {
            stuck = inTransaction.apply(patient);
            first.awaitStrike(Drill.PATIENCE);
            smtp("orders").hangs();
            assertThatThrownBy(() -> inTransaction.apply(orders).get(1, TimeUnit.MINUTES))
                    .hasRootCauseInstanceOf(io.smallrye.mutiny.TimeoutException.class);
            assertThat(stuck).isNotDone();
        }
        assertThatThrownBy(() -> stuck.get(1, TimeUnit.MINUTES)).hasStackTraceContaining("RollbackException");
    }
}
