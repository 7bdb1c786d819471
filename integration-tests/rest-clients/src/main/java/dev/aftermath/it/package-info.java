/** A small application with REST Clients of every kind. */
@NullMarked
package dev.aftermath.it;

import org.jspecify.annotations.NullMarked;
