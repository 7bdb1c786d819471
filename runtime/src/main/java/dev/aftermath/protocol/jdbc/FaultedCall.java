package dev.aftermath.protocol.jdbc;

import dev.aftermath.Direction;
import dev.aftermath.fault.Action;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Decision;
import dev.aftermath.fault.Injector;
import dev.aftermath.fault.Planner;
import dev.aftermath.fault.ReplyGate;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Gate;
import dev.aftermath.protocol.sql.Verbs;
import dev.aftermath.wire.Route;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Does to one call what its fault asks for, on the caller's thread. */
final class FaultedCall {
    private final Session session;
    private final Request request;
    private final CallRecord call;
    private final CompletableFuture<Void> cancelled = new CompletableFuture<>();

    FaultedCall(Session session, Request request, CallRecord call) {
        this.session = session;
        this.request = request;
        this.call = call;
    }

    static CompletableFuture<Void> endOf(ArmedFault fault) {
        CompletableFuture<Void> end = new CompletableFuture<>();
        Runnable forget = fault.whenEnding(() -> {
            end.complete(null);
            return end;
        });
        end.whenComplete((done, failure) -> forget.run());
        return end;
    }

    @Nullable
    Object run(@Nullable Injector injector, Execution execution) throws SQLException {
        ArmedFault silence = session.outage;
        if (silence != null && !silence.ended()) {
            silence.strike(null);
            await(endOf(silence));
        }
        Decision decision = injector == null
                ? null
                : injector.decide(call, session.connectedAt, this::arrival, session.target::actsOnCalls);
        try {
            waitAtGate(Gate.Stage.REQUEST);
            return decision == null ? answered(execution) : faulted(decision, execution);
        } finally {
            ReplyGate gate = injector == null ? null : injector.gate();
            if (gate != null) {
                gate.before(call, decision).toCompletableFuture().join();
            }
        }
    }

    private Planner.Arrival arrival() {
        Route route = session.target.proxy().route();
        return new Planner.Arrival(
                0,
                route == null ? null : InetSocketAddress.createUnresolved(route.host(), route.port()),
                request.parameters()::text,
                session);
    }

    private @Nullable Object faulted(Decision decision, Execution execution) throws SQLException {
        ArmedFault fault = decision.fault();
        Action action = decision.action();
        if (action == Action.Delivery.LOSES_REPLY) {
            Outcome.of(execution);
            fault.strike(call);
            throw sever();
        }
        if (action == Action.Delivery.HOLDS) {
            Outcome outcome = Outcome.of(execution);
            if (!fault.ended()) {
                fault.strike(call);
                await(endOf(fault));
            }
            return answered(outcome);
        }
        fault.strike(call);
        if (action instanceof Action.Latency latency) {
            delay(fault, latency, Direction.UPSTREAM);
            Outcome outcome = Outcome.of(execution);
            delay(fault, latency, Direction.DOWNSTREAM);
            return answered(outcome);
        }
        if (action == Action.Interruption.HANGS) {
            await(endOf(fault));
            return answered(execution);
        }
        throw action instanceof Action.FailsWith fails ? fail(fails.code()) : sever();
    }

    private @Nullable Object answered(Execution execution) throws SQLException {
        Outcome outcome = Outcome.of(execution);
        waitAtGate(Gate.Stage.REPLY);
        call.clientAnswered(call.upstreamReply());
        return outcome.run();
    }

    private void waitAtGate(Gate.Stage stage) throws SQLException {
        Gate gate = call.gate();
        if (gate != null) {
            CompletableFuture<Boolean> passed = gate.pass(stage);
            await(passed.thenRun(() -> {}));
            if (!passed.join()) {
                throw sever();
            }
        }
    }

    /** Leaves the session as the real error would. */
    private SQLException fail(String state) {
        boolean ending = Verbs.endsTransaction(call.operation());
        if (DriverErrors.isFatal(state)) {
            session.sever();
        } else if (ending || DriverErrors.rollsBack(state)) {
            session.rollBack(ending);
        }
        call.clientAnswered(Session.ERROR);
        return session.target.errors.failed(call.operation(), state);
    }

    private SQLException sever() {
        session.sever();
        return session.target.errors.broken();
    }

    private void delay(ArmedFault fault, Action.Latency latency, Direction direction) throws SQLException {
        if (latency.direction() == direction || latency.direction() == Direction.BOTH) {
            long jitter = latency.jitter().toNanos();
            long seed = 2 * fault.picks() + (direction == Direction.UPSTREAM ? 0 : 1);
            long nanos = latency.delay().toNanos() + new SplittableRandom(seed).nextLong(-jitter, jitter + 1);
            await(endOf(fault).completeOnTimeout(null, nanos, TimeUnit.NANOSECONDS));
        }
    }

    /** Waits as a driver does: until the query's or the network's time-out, or until another thread cancels or closes. */
    private void await(CompletableFuture<Void> end) throws SQLException {
        try {
            java.sql.Statement statement = request.statement();
            long query = orNever(statement == null ? 0 : TimeUnit.SECONDS.toMillis(statement.getQueryTimeout()));
            long network = orNever(networkTimeout());
            try {
                CompletableFuture.anyOf(end, cancelled).get(Math.min(query, network), TimeUnit.MILLISECONDS);
            } catch (TimeoutException late) {
                throw network < query ? sever() : new SQLTimeoutException("The statement timed out", "57014");
            }
        } catch (InterruptedException | ExecutionException stopped) {
            SQLException broken = sever();
            Thread.currentThread().interrupt();
            throw broken;
        } finally {
            end.complete(null);
        }
        session.requireIntact();
        if (cancelled.isDone()) {
            throw new SQLException("The statement was cancelled", "57014");
        }
    }

    private long networkTimeout() throws SQLException {
        try {
            return Math.max(session.driver.sql().getNetworkTimeout(), session.target.database.networkTimeout());
        } catch (SQLFeatureNotSupportedException none) {
            return 0;
        }
    }

    private static long orNever(long timeout) {
        return timeout > 0 ? timeout : Long.MAX_VALUE;
    }

    boolean runs(java.sql.Statement statement) {
        return statement.equals(request.statement());
    }

    void cancel() {
        cancelled.complete(null);
    }

    /** What the driver has answered, kept for later. */
    private record Outcome(
            @Nullable Object result, @Nullable SQLException failure) implements Execution {
        static Outcome of(Execution execution) {
            try {
                return new Outcome(execution.run(), null);
            } catch (SQLException failure) {
                return new Outcome(null, failure);
            }
        }

        @Override
        public @Nullable Object run() throws SQLException {
            if (failure != null) {
                throw failure;
            }
            return result;
        }
    }
}
