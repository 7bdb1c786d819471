/** Support for MongoDB clients. */
@NullMarked
package dev.aftermath.quarkus.mongodb;

import org.jspecify.annotations.NullMarked;
