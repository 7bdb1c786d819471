/** Audit writes share the orders' pool, so a rush of orders keeps everybody from logging in. */
@NullMarked
package dev.aftermath.incidents.audit;

import org.jspecify.annotations.NullMarked;
