package dev.aftermath.protocol.postgres;

import dev.aftermath.history.Digest;
import dev.aftermath.protocol.sql.Statement;
import dev.aftermath.protocol.sql.Syntax;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A session's prepared statements and portals, which tell what its queries run. */
final class Statements {
    private final Map<String, Statement> prepared = new HashMap<>();
    private final Map<String, Portal> portals = new HashMap<>();
    private Syntax syntax = Syntax.POSTGRES;

    /** Follows the client's messages, and gives what they run. */
    List<Portal> runBy(ByteBuf unit) {
        List<Portal> run = new ArrayList<>();
        for (int at = 0; at < unit.writerIndex(); at = Messages.end(unit, at)) {
            ByteBuf body = Messages.body(unit, at);
            switch (unit.getByte(at)) {
                case 'Q' -> parse(body).forEach(statement -> run.add(new Portal(statement, "")));
                case 'P' -> prepared.put(Messages.readString(body), parse(body).get(0));
                case 'B' -> portals.put(Messages.readString(body), bind(body));
                case 'E' ->
                    run.add(Objects.requireNonNullElseGet(portals.get(Messages.readString(body)), Statements::unknown));
                case 'C' -> (body.readByte() == 'S' ? prepared : portals).remove(Messages.readString(body));
                case 'F' -> run.add(unknown());
                default -> {}
            }
        }
        return run;
    }

    private static Portal unknown() {
        return new Portal(Statement.UNKNOWN, "");
    }

    private List<Statement> parse(ByteBuf body) {
        return Statement.allIn(Messages.readString(body), syntax);
    }

    private Portal bind(ByteBuf body) {
        Statement statement = prepared.getOrDefault(Messages.readString(body), Statement.UNKNOWN);
        body.skipBytes(Short.BYTES * body.readUnsignedShort());
        int count = body.readUnsignedShort();
        int start = body.readerIndex();
        for (int i = 0; i < count; i++) {
            body.skipBytes(Math.max(0, body.readInt()));
        }
        return new Portal(statement, count == 0 ? "" : Digest.of(body.nioBuffer(start, body.readerIndex() - start)));
    }

    /** Takes the body of a {@code ParameterStatus}. */
    void parameterChanged(ByteBuf body) {
        if (Messages.readString(body).equals("standard_conforming_strings")) {
            syntax = Messages.readString(body).equals("on") ? Syntax.POSTGRES : Syntax.POSTGRES_WITH_BACKSLASHES;
        }
    }

    /** Portals end with their transaction. */
    void forgetPortals() {
        portals.clear();
    }
}
