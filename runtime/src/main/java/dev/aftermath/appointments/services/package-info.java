/** The sandboxes of the CRM, the calendar and the notifications, and the ledger of what happened to them. */
@NullMarked
package dev.aftermath.appointments.services;

import org.jspecify.annotations.NullMarked;
