/** The {@code Explorer} bean. It runs the search's trials against the live application, and writes their report. */
@NullMarked
package dev.aftermath.quarkus.explore;

import org.jspecify.annotations.NullMarked;
