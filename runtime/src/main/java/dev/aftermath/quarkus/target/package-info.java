/** The targets of an application: how they are found in its configuration, and given the addresses of their proxies. */
@NullMarked
package dev.aftermath.quarkus.target;

import org.jspecify.annotations.NullMarked;
