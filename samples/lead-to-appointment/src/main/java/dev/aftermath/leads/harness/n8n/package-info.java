/** Runs a workflow in a separately installed n8n, as the worker of a replay. */
@NullMarked
package dev.aftermath.leads.harness.n8n;

import org.jspecify.annotations.NullMarked;
