/** Support for REST Clients: each interface with {@code @RegisterRestClient} is a target, and any other call finds one. */
@NullMarked
package dev.aftermath.quarkus.client.restclient;

import org.jspecify.annotations.NullMarked;
