/** Readiness that calls a dependency takes every pod out of service when that one dependency is down. */
@NullMarked
package dev.aftermath.incidents.readiness;

import org.jspecify.annotations.NullMarked;
