/** The {@code aftermath} command line. */
@NullMarked
package dev.aftermath.leads.harness.cli;

import org.jspecify.annotations.NullMarked;
