/** Support for Agroal's JDBC pools. */
@NullMarked
package dev.aftermath.quarkus.agroal;

import org.jspecify.annotations.NullMarked;
