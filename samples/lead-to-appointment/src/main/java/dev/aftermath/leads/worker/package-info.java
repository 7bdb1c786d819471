/**
 * A worker that turns a lead's request into a CRM contact, a calendar booking and a queued confirmation. This is
 * production code: it imports nothing of Aftermath. Start at {@link dev.aftermath.leads.worker.AppointmentWorker}.
 */
@NullMarked
package dev.aftermath.leads.worker;

import org.jspecify.annotations.NullMarked;
