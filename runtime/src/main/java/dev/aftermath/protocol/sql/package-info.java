/** What all SQL databases share: the names of statements, what they can reach, and the changes of rows. */
@NullMarked
package dev.aftermath.protocol.sql;

import org.jspecify.annotations.NullMarked;
