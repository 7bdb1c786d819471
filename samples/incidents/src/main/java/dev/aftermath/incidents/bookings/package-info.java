/** A cancellation overtook the booking that had timed out, and the booking stayed. */
@NullMarked
package dev.aftermath.incidents.bookings;

import org.jspecify.annotations.NullMarked;
