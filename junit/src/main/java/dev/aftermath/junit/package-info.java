/** What ties Aftermath to JUnit. */
@NullMarked
package dev.aftermath.junit;

import org.jspecify.annotations.NullMarked;
