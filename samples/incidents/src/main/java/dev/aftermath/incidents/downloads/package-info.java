/** A failed download whose reply is left open keeps its connection, until the client's pool has none left. */
@NullMarked
package dev.aftermath.incidents.downloads;

import org.jspecify.annotations.NullMarked;
