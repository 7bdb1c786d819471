/** Reads an OpenAPI 3.0 or 3.1 file as the description of an API. */
@NullMarked
package dev.aftermath.sandbox.openapi;

import org.jspecify.annotations.NullMarked;
