/** Replays appointment scenarios through the application's own REST clients. */
@NullMarked
package dev.aftermath.quarkus.appointments;

import org.jspecify.annotations.NullMarked;
