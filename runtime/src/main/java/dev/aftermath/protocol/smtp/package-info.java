/** SMTP (RFC 5321). A call is a command and its final reply, so {@code DATA} includes the message. */
@NullMarked
package dev.aftermath.protocol.smtp;

import org.jspecify.annotations.NullMarked;
