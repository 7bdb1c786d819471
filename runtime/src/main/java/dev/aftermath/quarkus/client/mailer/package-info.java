/** Support for the mailer. */
@NullMarked
package dev.aftermath.quarkus.client.mailer;

import org.jspecify.annotations.NullMarked;
