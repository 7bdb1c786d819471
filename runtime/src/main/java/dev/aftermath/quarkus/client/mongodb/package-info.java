/** Support for MongoDB clients. */
@NullMarked
package dev.aftermath.quarkus.client.mongodb;

import org.jspecify.annotations.NullMarked;
