/** What an HTTP API takes and answers. Properties, a client's interface and an OpenAPI file all describe one so. */
@NullMarked
package dev.aftermath.sandbox.api;

import org.jspecify.annotations.NullMarked;
