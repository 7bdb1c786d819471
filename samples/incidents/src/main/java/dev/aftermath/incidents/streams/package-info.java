/** A stream of Server-Sent Events goes quiet after its headers, and its reader waits with it. */
@NullMarked
package dev.aftermath.incidents.streams;

import org.jspecify.annotations.NullMarked;
