/** The explorer and the reducer. Both run trials through a one-method interface, and give their result as data. */
@NullMarked
package dev.aftermath.search;

import org.jspecify.annotations.NullMarked;
