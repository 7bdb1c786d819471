/** Two orders took two items, and the stock fell by one. */
@NullMarked
package dev.aftermath.incidents.oversell;

import org.jspecify.annotations.NullMarked;
