package dev.aftermath.protocol.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aftermath.effect.Unseen;
import dev.aftermath.fault.ArmedFault;
import dev.aftermath.fault.Injector;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallShape;
import dev.aftermath.history.Commit;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.protocol.sql.Statement;
import dev.aftermath.protocol.sql.TransactionScope;
import dev.aftermath.protocol.sql.Verbs;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** One of the pool's connections: its transaction, its calls, and whether a fault has broken it. */
final class Session {
    private static final CallRecord.ReplyHead OK = new CallRecord.ReplyHead(200, Headers.NONE);
    static final CallRecord.ReplyHead ERROR = new CallRecord.ReplyHead(500, Headers.NONE);

    /** What the open transaction has done. */
    private enum Work {
        NOTHING,
        HOUSEKEEPING,
        STATEMENTS
    }

    final JdbcTarget target;
    final DriverConnection driver;

    /** The generation of its target's injector when it was opened. */
    final long connectedAt;

    /** The outage that began while it was open. */
    volatile @Nullable ArmedFault outage;

    /** The XA transaction that it works for, until that is prepared or ended. */
    volatile @Nullable Xid branch;

    /** Whether a fault has doomed that transaction. */
    volatile boolean rollbackOnly;

    // Drivers run one call at a time. Otherwise a time-out's rollback would overtake a call that a fault holds.
    private final ReentrantLock calls = new ReentrantLock();
    private final AtomicBoolean ended = new AtomicBoolean();
    private final DriverConnection.Settings settings;
    private final boolean definitionsCommit;

    private TransactionScope transaction = new TransactionScope(new HashSet<>());
    private Work work = Work.NOTHING;
    private @Nullable Query followed;
    private boolean rolledBack;
    private int savepointsAsTransaction;
    private volatile boolean broken;
    private volatile @Nullable FaultedCall faulted;

    Session(JdbcTarget target, DriverConnection driver) throws SQLException {
        this.target = target;
        this.driver = driver;
        connectedAt = target.startedProxy().isPresent() ? target.injector().generation() : 0;
        settings = DriverConnection.Settings.of(driver.sql());
        definitionsCommit = driver.sql().getMetaData().dataDefinitionCausesTransactionCommit();
        target.outages.opened(this);
    }

    boolean isBroken() {
        return broken;
    }

    void requireIntact() throws SQLException {
        if (broken) {
            ArmedFault cause = outage;
            if (cause != null && !cause.ended()) {
                cause.strike(null);
            }
            throw target.errors.broken();
        }
    }

    /** Runs one of JDBC's methods that steer a transaction, as the statement that it stands for. */
    @Nullable
    Object control(String sql, Execution execution) throws SQLException {
        Query query = target.query(sql);
        if (work == Work.NOTHING && Verbs.endsTransaction(query.verb)) {
            // No transaction is open, so it is no call.
            requireIntact();
            return execution.run();
        }
        return call(new Request(query, new Parameters(), null, execution));
    }

    @Nullable
    Object call(Request request) throws SQLException {
        requireIntact();
        Query query = request.query();
        if (target.activeInjector() == null && target.observer() == null && standsAlone(query)) {
            // It changes nothing here, and no fault can be holding a call, so it needs no lock.
            return runUnwatched(request, query.shape(query.alone, query.housekeeping));
        }
        calls.lock();
        try {
            requireIntact();
            TransactionScope before = query.controls ? transaction.copy() : transaction;
            Work done = work;
            CallShape shape = follow(query);
            try {
                Injector injector = target.activeInjector();
                RowObserver observer = target.observer();
                return injector == null && observer == null
                        ? runUnwatched(request, shape)
                        : runWatched(request, shape, injector, observer);
            } catch (SQLException failure) {
                // A BEGIN that failed has opened nothing, and SQLite lets a COMMIT that failed be tried again.
                if (query.controls && !query.verb.equals("ROLLBACK") && !rolledBack) {
                    transaction = before;
                    work = done;
                }
                throw failure;
            } finally {
                rolledBack = false;
                if (work == Work.NOTHING) {
                    stopWatching();
                }
            }
        } finally {
            calls.unlock();
        }
    }

    /** Whether it is a transaction of its own. */
    private boolean standsAlone(Query query) throws SQLException {
        return work == Work.NOTHING && !query.controls && isInAutoCommit();
    }

    private boolean isInAutoCommit() throws SQLException {
        return driver.sql().getAutoCommit() && branch == null;
    }

    /** Moves the transaction on by these statements, and tells what kind of call they make. */
    private CallShape follow(Query query) throws SQLException {
        if (standsAlone(query)) {
            return query.shape(query.alone, query.housekeeping);
        }
        boolean autoCommit = isInAutoCommit();
        if (work == Work.STATEMENTS && !query.controls && !query.defines && (!autoCommit || transaction.inBlock())) {
            // One more statement only widens the scope, and the same one again not even that.
            if (!query.equals(followed)) {
                transaction.next(query.statements, true);
                followed = query;
            }
            return query.shape(Commit.PENDING, query.housekeeping);
        }
        followed = null;
        List<Statement> statements = autoCommit ? savepointsAsTransaction(query) : query.statements;
        Commit commit = transaction.next(statements, !autoCommit);
        if (query.defines && definitionsCommit && commit.pending()) {
            // The scope is kept, since the definition of a temporary table commits nothing.
            commit = new Commit(true, transaction.reach());
        }
        boolean housekeeping = query.housekeeping || (work == Work.HOUSEKEEPING && Verbs.endsTransaction(query.verb));
        boolean open = commit.pending()
                || (!autoCommit && !Verbs.endsTransaction(query.verb) && !query.verb.endsWith(" PREPARED"));
        work = !open ? Work.NOTHING : housekeeping && work != Work.STATEMENTS ? Work.HOUSEKEEPING : Work.STATEMENTS;
        return query.shape(open && commit.equals(Commit.NONE) ? Commit.PENDING : commit, housekeeping);
    }

    /** In SQLite a savepoint outside a transaction opens one, which its release commits. */
    private List<Statement> savepointsAsTransaction(Query query) {
        if (work == Work.NOTHING) {
            savepointsAsTransaction = 0;
        }
        boolean opens = work == Work.NOTHING && target.database.dialect() == Dialect.SQLITE;
        if (query.verb.equals("SAVEPOINT") && (opens || savepointsAsTransaction > 0)) {
            savepointsAsTransaction++;
            return target.query("BEGIN").statements;
        }
        boolean commits = query.verb.equals("RELEASE") && savepointsAsTransaction > 0 && --savepointsAsTransaction == 0;
        return commits ? target.query("COMMIT").statements : query.statements;
    }

    /** Nobody has a say in the call, so it is recorded once it has ended, which costs least. */
    private @Nullable Object runUnwatched(Request request, CallShape shape) throws SQLException {
        History history = target.recorder.history();
        long start = System.nanoTime();
        CallRecord.ReplyHead reply = CallRecord.ReplyHead.NONE;
        try {
            Object result = request.execution().run();
            reply = OK;
            return result;
        } catch (SQLException failure) {
            reply = replyOf(failure);
            throw failure;
        } finally {
            history.appendEnded(shape, request.parameters().digest(), start, System.nanoTime(), reply);
        }
    }

    private static CallRecord.ReplyHead replyOf(SQLException failure) {
        return DriverErrors.isFatal(failure.getSQLState()) ? CallRecord.ReplyHead.NONE : ERROR;
    }

    private @Nullable Object runWatched(
            Request request, CallShape shape, @Nullable Injector injector, @Nullable RowObserver observer)
            throws SQLException {
        CallRecord call = target.recorder.history().begin(shape.target(), shape.head());
        call.requestBody()
                .append(UTF_8.encode(shape.body().apply(request.parameters().digest())));
        Execution recorded = () -> {
            call.markReachedUpstream();
            try {
                Object result = request.execution().run();
                call.upstreamAnswered(OK);
                return result;
            } catch (SQLException failure) {
                call.upstreamAnswered(replyOf(failure));
                throw failure;
            }
        };
        Execution observed = observer == null ? recorded : () -> observer.around(this, request.query(), call, recorded);
        FaultedCall faultedCall = new FaultedCall(this, request, call);
        faulted = faultedCall;
        try {
            return faultedCall.run(injector, observed);
        } finally {
            faulted = null;
            call.finish();
        }
    }

    /** Rolls the transaction back, as the database does at some errors. {@code ending} tells that the call was to end it. */
    void rollBack(boolean ending) {
        if (branch != null && !ending) {
            rollbackOnly = true;
            return;
        }
        driver.rollBack(branch);
        branch = null;
        transaction.settled(false);
        work = Work.NOTHING;
        rolledBack = true;
    }

    /** Breaks the connection for good. Any thread may call it. */
    void sever() {
        broken = true;
        if (end()) {
            driver.rollBack(branch);
            target.retire(driver, settings);
        }
    }

    void close() throws SQLException {
        if (end()) {
            driver.pooled().close();
        }
    }

    private boolean end() {
        if (ended.getAndSet(true)) {
            return false;
        }
        target.outages.closed(this);
        stopWatching();
        cancel();
        return true;
    }

    /** Ends the wait of a call that a fault holds. */
    void cancel() {
        cancel(null);
    }

    /** The same, only if the call is this statement's. Null stands for any. */
    void cancel(java.sql.@Nullable Statement statement) {
        FaultedCall waiting = faulted;
        if (waiting != null && (statement == null || waiting.runs(statement))) {
            waiting.cancel();
        }
    }

    private void stopWatching() {
        RowObserver observer = target.observer();
        if (observer != null) {
            observer.transactionEnded(this);
        }
    }

    /** The application has taken the driver's own connection or statement. */
    void unwrapped() {
        if (target.observer() != null) {
            target.recorder
                    .history()
                    .append(
                            new Unseen(
                                    target.name(),
                                    target.name() + " unwrapped",
                                    0,
                                    "the application unwraps a connection or a statement, and what it runs on the driver's own object passes no fault. Run it on the pool's connection"));
        }
    }
}
