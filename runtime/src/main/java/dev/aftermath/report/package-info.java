/** Evidence as files: JSON, the HTML viewer and JUnit XML. Nothing here knows a workflow. */
@NullMarked
package dev.aftermath.report;

import org.jspecify.annotations.NullMarked;
