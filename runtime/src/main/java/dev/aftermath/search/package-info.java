/** Enumerates plans and reduces those that fail. It has trials run through an interface, and gives its result as data. */
@NullMarked
package dev.aftermath.search;

import org.jspecify.annotations.NullMarked;
