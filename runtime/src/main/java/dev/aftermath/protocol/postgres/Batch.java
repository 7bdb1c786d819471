package dev.aftermath.protocol.postgres;

import dev.aftermath.protocol.sql.Statement;
import dev.aftermath.protocol.sql.Verbs;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Optional;

/** What the client sent in one call, and how far the server has come with it. */
final class Batch {
    enum Ending {
        /** A start-up message, a simple query or a function call. {@code ReadyForQuery} ends the reply. */
        SIMPLE,
        /** Extended messages and a {@code Sync}. {@code ReadyForQuery} ends the reply. */
        SYNC,
        /** Extended messages with no {@code Sync} yet. The reply ends with that to the last of them, or with an error. */
        FLUSH
    }

    private static final String COMPLETES_A_MESSAGE = "123TnCIs";

    final Ending ending;

    boolean failed;
    boolean replaced;
    /** Whether the server discards it, for an error in an earlier one. */
    boolean discarded;

    /** Whether it found no transaction, and left an aborted one. */
    boolean openedAborted;

    private final List<Portal> portals;

    private int unanswered;

    /** {@code messages} counts the extended ones. */
    Batch(Ending ending, List<Portal> portals, int messages) {
        this.ending = ending;
        this.portals = portals;
        unanswered = messages;
    }

    /** A driver sends its {@code BEGIN} along with the first statement, which is the one that counts. */
    Optional<Command> main() {
        return portals.stream()
                .map(Portal::command)
                .filter(each -> !each.begins())
                .findFirst()
                .or(() -> portals.stream().map(Portal::command).findFirst());
    }

    /** Takes each message of the reply but its rows, and tells whether that one is the last. */
    boolean endsWith(byte type) {
        if (ending != Ending.FLUSH) {
            return type == 'Z';
        }
        return type == 'E' || (COMPLETES_A_MESSAGE.indexOf(type) >= 0 && --unanswered == 0);
    }

    /**
     * What to send in its place, so that the server meets a real error. It then aborts the transaction, and discards
     * messages up to the next {@code Sync}, as it would for a made-up one. A failed {@code BEGIN} leaves an aborted
     * transaction too, so that the statements that are pipelined behind it don't commit on their own.
     */
    ByteBuf replaceByFailure() {
        Command main = main().orElse(Command.of(Statement.EMPTY));
        boolean opens = !portals.isEmpty() && portals.get(0).command().begins();
        String first = Verbs.endsTransaction(main.verb()) ? "ROLLBACK" : opens ? "BEGIN" : "";
        replaced = true;

        unanswered = Integer.MAX_VALUE;
        if (ending == Ending.SIMPLE) {
            return Messages.of('Q', first + "; SELECT 'failed by Aftermath'::text::int\0");
        }
        // Under a name of their own, so that the client's unnamed statement stays.
        ByteBuf messages = Unpooled.buffer();
        if (!first.isEmpty()) {
            messages.writeBytes(Messages.of('P', "aftermath\0" + first + "\0\0\0"))
                    .writeBytes(Messages.of('B', "\0aftermath\0\0\0\0\0\0\0"))
                    .writeBytes(Messages.of('E', "\0\0\0\0\0"))
                    .writeBytes(Messages.of('C', "Saftermath\0"));
        }
        return messages.writeBytes(Messages.of('P', "aftermath\0failed by Aftermath\0\0\0"))
                .writeBytes(Messages.of(ending == Ending.SYNC ? 'S' : 'H', ""));
    }
}
