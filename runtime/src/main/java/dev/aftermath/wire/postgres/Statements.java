package dev.aftermath.wire.postgres;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session's prepared statements and portals, which tell what its extended queries run. */
final class Statements {
    private static final Statement UNKNOWN = new Statement("EXECUTE", "", "", false, "");

    private final Map<String, Statement> prepared = new HashMap<>();
    private final Map<String, Statement> portals = new HashMap<>();

    /** Follows the client's messages, and gives the statements that they run. */
    List<Statement> runBy(ByteBuf unit) {
        List<Statement> run = new ArrayList<>();
        for (int at = 0; at < unit.writerIndex(); at = Messages.end(unit, at)) {
            ByteBuf body = Messages.body(unit, at);
            switch (unit.getByte(at)) {
                case 'Q' -> run.addAll(parse(Messages.readString(body)));
                case 'P' ->
                    prepared.put(
                            Messages.readString(body),
                            parse(Messages.readString(body)).get(0));
                case 'B' -> portals.put(Messages.readString(body), bind(body));
                case 'E' -> run.add(portals.getOrDefault(Messages.readString(body), UNKNOWN));
                case 'C' -> (body.readByte() == 'S' ? prepared : portals).remove(Messages.readString(body));
                case 'F' -> run.add(UNKNOWN);
                default -> {}
            }
        }
        return run;
    }

    private static List<Statement> parse(String sql) {
        List<Statement> statements = Statement.allIn(sql);
        return statements.isEmpty() ? List.of(Statement.EMPTY) : statements;
    }

    private Statement bind(ByteBuf body) {
        Statement statement = prepared.getOrDefault(Messages.readString(body), UNKNOWN);
        body.skipBytes(Short.BYTES * body.readUnsignedShort());
        int count = body.readUnsignedShort();
        int start = body.readerIndex();
        for (int i = 0; i < count; i++) {
            body.skipBytes(Math.max(0, body.readInt()));
        }
        return count == 0 ? statement : statement.bound(body.nioBuffer(start, body.readerIndex() - start));
    }

    /** Portals end with their transaction. */
    void forgetNamedPortals() {
        portals.keySet().removeIf(name -> !name.isEmpty());
    }
}
