/**
 * All that Aftermath calls in libraries outside their public API, with one class for each library. A release may change
 * any of it, so the build checks that each call still links, and stops the start where one doesn't.
 */
@NullMarked
package dev.aftermath.quarkus.internals;

import org.jspecify.annotations.NullMarked;
