/** Support for the mailer. */
@NullMarked
package dev.aftermath.quarkus.mailer;

import org.jspecify.annotations.NullMarked;
