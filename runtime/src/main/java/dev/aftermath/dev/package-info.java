/** The one service behind the Dev UI card and the Dev MCP tools. It uses the same faults, history and guard as tests do, and masks all that it shows. */
@NullMarked
package dev.aftermath.dev;

import org.jspecify.annotations.NullMarked;
