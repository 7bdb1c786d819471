/** Support for REST Clients: each interface with {@code @RegisterRestClient} is a target. */
@NullMarked
package dev.aftermath.quarkus.restclient;

import org.jspecify.annotations.NullMarked;
