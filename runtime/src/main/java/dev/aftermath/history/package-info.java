/**
 * One ordered log per test, replay or trial, and the views of it.
 *
 * <p>Order is the order of appending, from whichever thread. A call's {@code Sent} comes before its strikes and effects,
 * and those come before its {@code Finished}, which is appended before the client can see the end of the reply.
 */
@NullMarked
package dev.aftermath.history;

import org.jspecify.annotations.NullMarked;
