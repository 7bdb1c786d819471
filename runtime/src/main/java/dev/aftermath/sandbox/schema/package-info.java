/** JSON Schema, as OpenAPI 3.0 and 3.1 have it: checks a value, and makes one that fits. */
@NullMarked
package dev.aftermath.sandbox.schema;

import org.jspecify.annotations.NullMarked;
