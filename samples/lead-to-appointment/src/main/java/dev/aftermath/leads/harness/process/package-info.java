/**
 * The candidate in a process of its own, so that a crash is a real SIGKILL. The parent owns the sandboxes, the proxies,
 * the clock and the history, and drives the child with lines of JSON on its standard input and output.
 */
@NullMarked
package dev.aftermath.leads.harness.process;

import org.jspecify.annotations.NullMarked;
