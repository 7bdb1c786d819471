/** JDBC on the event loop goes unnoticed until the database is slow, and then stops every request on that loop. */
@NullMarked
package dev.aftermath.incidents.eventloop;

import org.jspecify.annotations.NullMarked;
