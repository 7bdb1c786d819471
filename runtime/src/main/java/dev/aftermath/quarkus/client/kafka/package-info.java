/** Support for Kafka: messaging channels, and clients made from the default configuration. */
@NullMarked
package dev.aftermath.quarkus.client.kafka;

import org.jspecify.annotations.NullMarked;
