/** A payment went through, its reply was lost, and the retry paid again. */
@NullMarked
package dev.aftermath.incidents.payments;

import org.jspecify.annotations.NullMarked;
