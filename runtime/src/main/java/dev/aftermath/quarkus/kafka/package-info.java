/** Support for Kafka: messaging channels, and clients made from the default configuration. */
@NullMarked
package dev.aftermath.quarkus.kafka;

import org.jspecify.annotations.NullMarked;
