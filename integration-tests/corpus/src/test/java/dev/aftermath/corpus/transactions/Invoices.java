package dev.aftermath.corpus.transactions;

import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jboss.logging.Logger;

/** Stores an invoice, and a note on it that the business can do without. */
@Path("/invoices")
public class Invoices {
    private static final Logger LOG = Logger.getLogger(Invoices.class);
    private static final String INVOICE = "insert into invoices values (?) on conflict do nothing";
    private static final String NOTE = "insert into invoice_notes values (?, 'by web') on conflict do nothing";

    @Inject
    Database database;

    /** After the error PostgreSQL answers COMMIT with a rollback. */
    @POST
    @Path("swallowing/{id}")
    public void swallowing(String id) {
        database.transaction(session -> {
            int stored = session.update(INVOICE, id);
            try {
                session.update(NOTE, id);
            } catch (SQLException e) {
                LOG.debug("The invoice has no note", e);
            }
            return stored;
        });
    }

    @POST
    @Path("savepoint/{id}")
    public void withSavepoint(String id) {
        database.transaction(session -> {
            int stored = session.update(INVOICE, id);
            Savepoint beforeNote = session.connection().setSavepoint();
            try {
                session.update(NOTE, id);
            } catch (SQLException e) {
                session.connection().rollback(beforeNote);
            }
            return stored;
        });
    }
}
