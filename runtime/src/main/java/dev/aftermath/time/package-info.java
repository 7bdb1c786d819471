/**
 * The application's time. When a test is built, the application's calls that read a clock or wait are sent here. They act
 * as before, until an exploration moves the clock or fires a timer early.
 */
@NullMarked
package dev.aftermath.time;

import org.jspecify.annotations.NullMarked;
