/** The one policy for what reports, logs and the Dev UI may show of a URL, a header or a record. */
@NullMarked
package dev.aftermath.redact;

import org.jspecify.annotations.NullMarked;
