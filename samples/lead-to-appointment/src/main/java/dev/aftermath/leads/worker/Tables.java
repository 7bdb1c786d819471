package dev.aftermath.leads.worker;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Receipts, leads and jobs, within one transaction. */
public record Tables(Sql sql) {

    boolean create() {
        sql.update("CREATE TABLE IF NOT EXISTS receipts (delivery_id TEXT PRIMARY KEY) WITHOUT ROWID");
        sql.update("""
                CREATE TABLE IF NOT EXISTS leads (
                  lead_id TEXT PRIMARY KEY, version INTEGER NOT NULL, closed INTEGER NOT NULL, job_id INTEGER NOT NULL
                ) WITHOUT ROWID""");
        sql.update("""
                CREATE TABLE IF NOT EXISTS jobs (
                  id INTEGER PRIMARY KEY,
                  lead_id TEXT NOT NULL, version INTEGER NOT NULL, slot TEXT NOT NULL, display_name TEXT NOT NULL,
                  status TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'PENDING', phase TEXT NOT NULL DEFAULT 'CRM',
                  attempts INTEGER NOT NULL DEFAULT 0, next_due INTEGER NOT NULL DEFAULT 0, closing INTEGER NOT NULL,
                  pinned_status TEXT, crm_id TEXT, booking_id TEXT)""");
        return sql.update("CREATE INDEX IF NOT EXISTS pending_jobs ON jobs (next_due) WHERE state = 'PENDING'");
    }

    /** Returns whether this is the first delivery under that id. */
    public boolean addReceipt(String deliveryId) {
        return sql.update("INSERT OR IGNORE INTO receipts VALUES (?)", deliveryId);
    }

    public Optional<Integer> latestVersion(String leadId) {
        return sql.first("SELECT version FROM leads WHERE lead_id = ?", row -> row.getInt(1), leadId);
    }

    void supersede(String leadId) {
        sql.update("""
                UPDATE jobs SET state = 'SUPERSEDED'
                WHERE id = (SELECT job_id FROM leads WHERE lead_id = ?) AND state = 'PENDING'""", leadId);
    }

    /** A lead that was ever closed stays closed. */
    void addJob(Intent intent) {
        sql.update("""
                INSERT INTO jobs (lead_id, version, slot, display_name, status, closing)
                VALUES (?1, ?2, ?3, ?4, ?5, ?5 = 'closed' OR EXISTS (SELECT 1 FROM leads WHERE lead_id = ?1 AND closed))""", intent.leadId(), intent.version(), intent.slot(), intent.displayName(), intent.status());
        sql.update("""
                INSERT INTO leads SELECT lead_id, version, closing, id FROM jobs WHERE id = last_insert_rowid()
                ON CONFLICT DO UPDATE SET version = excluded.version, closed = excluded.closed, job_id = excluded.job_id
                WHERE excluded.version >= version""");
    }

    /** Clearing the waits that are over puts the answer at the head of the index, however many jobs wait or are due. */
    Optional<Job> oldestDue(long now) {
        sql.update("UPDATE jobs SET next_due = 0 WHERE state = 'PENDING' AND next_due BETWEEN 1 AND ?", now);
        return sql.first("SELECT * FROM jobs WHERE state = 'PENDING' AND next_due = 0 ORDER BY id", Tables::job);
    }

    Optional<Long> nextDue() {
        return sql.first("SELECT next_due FROM jobs WHERE state = 'PENDING' ORDER BY next_due", row -> row.getLong(1));
    }

    /** Returns false, and saves nothing, where the job was superseded meanwhile. */
    boolean save(Job job) {
        return sql.update(
                """
                UPDATE jobs SET state = ?, phase = ?, attempts = ?, next_due = ?, closing = ?, pinned_status = ?,
                  crm_id = ?, booking_id = ?
                WHERE id = ? AND state = 'PENDING'""",
                job.state().name(),
                job.phase().name(),
                job.attempts(),
                job.nextDue(),
                job.closing(),
                job.pinnedStatus(),
                job.crmId(),
                job.bookingId(),
                job.id());
    }

    List<Job> latestJobs() {
        return sql.list("SELECT jobs.* FROM leads JOIN jobs ON id = job_id ORDER BY leads.lead_id", Tables::job);
    }

    Optional<Job> latestJob(String leadId) {
        return sql.first(
                "SELECT jobs.* FROM leads JOIN jobs ON id = job_id WHERE leads.lead_id = ?", Tables::job, leadId);
    }

    public static Job job(ResultSet row) throws SQLException {
        return new Job(
                row.getLong("id"),
                new Intent(
                        row.getString("lead_id"),
                        row.getInt("version"),
                        row.getString("slot"),
                        row.getString("display_name"),
                        row.getString("status")),
                State.valueOf(row.getString("state")),
                Service.valueOf(row.getString("phase")),
                row.getInt("attempts"),
                row.getLong("next_due"),
                row.getBoolean("closing"),
                row.getString("pinned_status"),
                row.getString("crm_id"),
                row.getString("booking_id"));
    }
}
