/** What the tests of every data client share. */
@NullMarked
package dev.aftermath.it.support;

import org.jspecify.annotations.NullMarked;
