/** The clients of SmallRye GraphQL as targets. */
@NullMarked
package dev.aftermath.quarkus.client.graphql;

import org.jspecify.annotations.NullMarked;
