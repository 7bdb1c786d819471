package dev.aftermath.history;

import dev.aftermath.Effect;

/**
 * What a database or a mail server said that it had made permanent.
 *
 * @param call the call whose reply said so, such as a {@code COMMIT}
 * @param resource the table, or what stands for one
 * @param request what was asked for, without the values that go with it
 * @param identity equal for two changes that were asked for in the same words and with the same values
 * @param records how many rows or messages it touched
 */
public record Change(CallRecord call, Effect.Kind kind, String resource, String request, String identity, long records)
        implements Event {}
