/** Workers that each really make one mistake: the candidate with a method or two overridden. None is a bean. */
@NullMarked
package dev.aftermath.leads.harness.variants;

import org.jspecify.annotations.NullMarked;
