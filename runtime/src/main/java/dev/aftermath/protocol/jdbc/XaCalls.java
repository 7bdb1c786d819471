package dev.aftermath.protocol.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** The steps of an XA transaction as calls. They have the names of PostgreSQL's statements for them. */
final class XaCalls implements XAResource {
    private interface Step {
        int run() throws XAException;
    }

    private final Session session;
    private final XAResource driver;

    XaCalls(Session session, XAResource driver) {
        this.session = session;
        this.driver = driver;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        requireIntact();
        driver.start(xid, flags);
        session.rollbackOnly &= flags != TMNOFLAGS;
        session.branch = xid;
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        requireIntact();
        driver.end(xid, flags);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        refuseIfDoomed(xid);
        return call("PREPARE TRANSACTION", () -> driver.prepare(xid));
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        if (onePhase) {
            refuseIfDoomed(xid);
        }
        call(onePhase ? "COMMIT" : "COMMIT PREPARED", () -> {
            driver.commit(xid, onePhase);
            return XA_OK;
        });
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        call(session.branch == null ? "ROLLBACK PREPARED" : "ROLLBACK", () -> {
            driver.rollback(xid);
            return XA_OK;
        });
    }

    private void refuseIfDoomed(Xid xid) throws XAException {
        if (session.rollbackOnly) {
            rollback(xid);
            throw new XAException(XAException.XA_RBROLLBACK);
        }
    }

    private int call(String sql, Step step) throws XAException {
        boolean prepared = session.branch == null;
        try {
            return (Integer) requireNonNull(session.control(sql, () -> {
                try {
                    return step.run();
                } catch (XAException refused) {
                    throw new SQLException(refused);
                } finally {
                    session.branch = null;
                }
            }));
        } catch (SQLException failure) {
            if (failure.getCause() instanceof XAException refused) {
                throw refused;
            }
            throw failed(prepared || session.isBroken() ? XAException.XAER_RMFAIL : XAException.XA_RBROLLBACK, failure);
        }
    }

    private void requireIntact() throws XAException {
        try {
            session.requireIntact();
        } catch (SQLException broken) {
            throw failed(XAException.XAER_RMFAIL, broken);
        }
    }

    private static XAException failed(int code, SQLException cause) {
        XAException failure = new XAException(code);
        failure.initCause(cause);
        return failure;
    }

    @Override
    public boolean isSameRM(XAResource other) throws XAException {
        return driver.isSameRM(other instanceof XaCalls calls ? calls.driver : other);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        requireIntact();
        return driver.recover(flags);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        requireIntact();
        driver.forget(xid);
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return driver.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return driver.setTransactionTimeout(seconds);
    }
}
