/** Support for REST Clients: each interface with {@code @RegisterRestClient} is a target. */
@NullMarked
package dev.aftermath.quarkus.client.restclient;

import org.jspecify.annotations.NullMarked;
