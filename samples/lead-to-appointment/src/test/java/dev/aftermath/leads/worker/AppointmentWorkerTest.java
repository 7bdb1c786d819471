package dev.aftermath.leads.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.ws.rs.ProcessingException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** What no scenario can stage: a CRM that changes with no delivery, a read that fails, a date in Retry-After. */
class AppointmentWorkerTest {

    private final List<String> writes = new ArrayList<>();
    private final Deque<RuntimeException> writeFailures = new ArrayDeque<>();
    private Supplier<String> crmStatus = () -> "open";
    private AppointmentWorker worker;

    @BeforeEach
    void receiveOneRequest(@TempDir Path folder) {
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        SQLiteDataSource file = new SQLiteDataSource(config);
        file.setUrl("jdbc:sqlite:" + folder.resolve("worker.db"));
        worker = new AppointmentWorker(
                new Store(file),
                new Services(client(CrmClient.class), client(CalendarClient.class), client(NotificationsClient.class)));
        worker.receive(new Intent("L1", 1, "A", "Sample Lead", "open"), "D1");
    }

    private Optional<Job> step(long second) {
        return worker.step(() -> Instant.ofEpochSecond(second));
    }

    private <T> T client(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("find")) {
                        return new Items(List.of(new Items.Item("row", crmStatus.get())));
                    }
                    writes.add(method.getName() + " " + arguments[1] + " " + ((Write) arguments[2]).status());
                    if (!writeFailures.isEmpty()) {
                        throw writeFailures.remove();
                    }
                    return new Items(List.of(new Items.Item("row", null)));
                }));
    }

    @Test
    void aRetryRepeatsItsBodyThoughTheStatusChanged() {
        writeFailures.add(new ProcessingException("The reply was lost"));
        step(0);
        crmStatus = () -> "priority";
        step(1);
        step(1);
        assertThat(writes)
                .containsExactly(
                        "put crm:L1:1:ensure open", "put crm:L1:1:ensure open", "put calendar:L1:1:ensure priority");
    }

    @Test
    void aLeadThatClosesAfterItsBookingGoesBackToCancelIt() {
        step(0);
        step(0);
        crmStatus = () -> "closed";
        step(0);
        assertThat(step(0).map(Job::state)).contains(State.BLOCKED);
        assertThat(writes).endsWith("delete calendar:L1:1:close closed", "delete notifications:L1:1:close closed");
    }

    @Test
    void aLaterRequestDoesNotReopenALead() {
        worker.receive(new Intent("L1", 2, "A", "Sample Lead", "closed"), "D2");
        worker.receive(new Intent("L1", 3, "B", "Sample Lead", "open"), "D3");
        step(0);
        step(0);
        assertThat(writes).containsExactly("put crm:L1:3:close closed", "delete calendar:L1:3:close closed");
    }

    @Test
    void nothingIsWrittenWhileTheStatusCannotBeRead() {
        crmStatus = () -> {
            throw new RefusedException(503, "7");
        };
        step(10);
        assertThat(writes).isEmpty();
        assertThat(worker.nextDue()).contains(17L);
    }

    @Test
    void aJobThatIsSupersededDuringItsReadSendsNothing() {
        crmStatus = () -> {
            worker.receive(new Intent("L1", 2, "B", "Sample Lead", "open"), "D2");
            return "open";
        };
        assertThat(step(0).map(Job::state)).contains(State.SUPERSEDED);
        assertThat(writes).isEmpty();
    }

    @Test
    void theOldestDueJobGoesFirstAndAWaitingOneHoldsUpNoOther() {
        worker.receive(new Intent("L2", 1, "B", "Other Lead", "open"), "D2");
        writeFailures.add(new RefusedException(429, "5"));
        assertThat(Stream.of(0, 4, 5)
                        .map(tick -> step(tick).orElseThrow().intent().leadId()))
                .containsExactly("L1", "L2", "L1");
    }

    @Test
    void aReceiptIsKeptOnlyWithItsJob() {
        assertThatThrownBy(() -> worker.receive(new Intent("L1", 2, null, "Sample Lead", "open"), "D2"))
                .hasMessageContaining("The worker's store failed");
        assertThat(worker.latestJob("L1").map(Job::state)).contains(State.PENDING);
        assertThat(worker.receive(new Intent("L1", 2, "B", "Sample Lead", "open"), "D2"))
                .isTrue();
    }

    @Test
    void aWaitCountsFromTheAnswerAndIsNeverShort() {
        writeFailures.add(new RefusedException(429, "10"));
        worker.step(() -> Instant.ofEpochMilli(writes.isEmpty() ? 100_000 : 103_200));
        assertThat(worker.nextDue()).contains(114L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "30 | 130",
                "0 | 101",
                "| 101",
                "soon | 101",
                "-5 | 101",
                "0000000000000000000030 | 130",
                "99999999999999999999 | 9223372036854775806",
                "Thu, 01 Jan 1970 23:59:60 GMT | 86400",
                // The year 21 would be more than 50 years ahead as 2021, so it is 1921.
                "Wednesday, 01-Jan-20 00:00:00 GMT | 1577836800",
                "Saturday, 01-Jan-21 00:00:00 GMT | 101",
                "Thu, 01 Jan 1970 00:10:00 GMT | 600",
                "Thursday, 01-Jan-70 00:10:00 GMT | 600",
                "Thu Jan  1 00:10:00 1970 | 600"
            })
    void waitsForRetryAfterOrOneSecond(String retryAfter, long due) {
        writeFailures.add(new RefusedException(503, retryAfter));
        step(100);
        assertThat(worker.nextDue()).contains(due);
    }
}
