/** An application with one REST Client and nothing else. */
@NullMarked
package dev.aftermath.bare;

import org.jspecify.annotations.NullMarked;
