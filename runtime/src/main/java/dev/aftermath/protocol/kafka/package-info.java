/** Kafka's protocol. A call is a request and its response, and every broker that a response names is put behind the proxy. */
@NullMarked
package dev.aftermath.protocol.kafka;

import org.jspecify.annotations.NullMarked;
