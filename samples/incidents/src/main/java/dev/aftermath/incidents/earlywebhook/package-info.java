/** The provider's webhook came before the payment was stored, and the order stayed unpaid. */
@NullMarked
package dev.aftermath.incidents.earlywebhook;

import org.jspecify.annotations.NullMarked;
