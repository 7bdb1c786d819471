/** What joins the worker to Aftermath: the adapter, the direct engine's clients and the runner that replays. */
@NullMarked
package dev.aftermath.leads.harness;

import org.jspecify.annotations.NullMarked;
