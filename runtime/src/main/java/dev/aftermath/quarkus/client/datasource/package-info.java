/** Support for JDBC and reactive datasources, and for the persistence units on them. */
@NullMarked
package dev.aftermath.quarkus.client.datasource;

import org.jspecify.annotations.NullMarked;
