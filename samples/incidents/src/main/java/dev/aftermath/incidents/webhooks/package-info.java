/** An older webhook arrived last, and won. */
@NullMarked
package dev.aftermath.incidents.webhooks;

import org.jspecify.annotations.NullMarked;
