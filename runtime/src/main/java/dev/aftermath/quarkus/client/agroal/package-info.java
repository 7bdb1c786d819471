/** Support for Agroal's JDBC pools. */
@NullMarked
package dev.aftermath.quarkus.client.agroal;

import org.jspecify.annotations.NullMarked;
