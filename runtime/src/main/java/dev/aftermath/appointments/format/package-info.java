/** Reads and writes YAML and JSON, within limits and with errors that name their line. It knows no type of a scenario. */
@NullMarked
package dev.aftermath.appointments.format;

import org.jspecify.annotations.NullMarked;
