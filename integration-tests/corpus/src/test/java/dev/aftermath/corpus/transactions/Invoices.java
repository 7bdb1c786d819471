package dev.aftermath.corpus.transactions;

import dev.aftermath.corpus.provider.ProviderApi;
import dev.aftermath.corpus.provider.SandboxClient;
import dev.aftermath.corpus.support.Database;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.core.Response;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.logging.Logger;

/** Stores an invoice, and a note on it that the business can do without. */
@Path("/invoices")
public class Invoices {
    private static final Logger LOG = Logger.getLogger(Invoices.class);
    private static final String INVOICE = "insert into invoices values (?) on conflict do nothing";
    private static final String NOTE = "insert into invoice_notes values (?, 'by web') on conflict do nothing";

    @Inject
    Database database;

    @RestClient
    SandboxClient payments;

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

    /** The refusal leaves the transaction by a way that commits it, as a checked exception does. */
    @POST
    @Path("committing/{id}")
    public Response committingAfterARefusal(String id) {
        int status = database.transaction(session -> {
            session.update(INVOICE, id);
            try {
                payments.charge(id, new ProviderApi.Charge(id, "goods", 1250));
                return 200;
            } catch (ProcessingException failed) {
                return 400;
            }
        });
        return Response.status(status).build();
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
