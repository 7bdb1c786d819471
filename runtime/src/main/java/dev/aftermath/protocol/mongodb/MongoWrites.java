package dev.aftermath.protocol.mongodb;

import static java.util.Objects.requireNonNull;

import dev.aftermath.history.Commit;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Tells from a command which documents it may change. It needs the BSON library, which every MongoDB client has. */
final class MongoWrites {

    private static final BsonDocument ALL = new BsonDocument();
    private static final JsonWriterSettings EXACT =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    // What the open transactions have written, by session. Any connection may carry a session's next command.
    private final Map<BsonValue, Set<String>> transactions = new ConcurrentHashMap<>();

    /** The command of an {@code OP_MSG}, with each sequence of documents as the array that it stands for. */
    static BsonDocument commandIn(ByteBuf sections) {
        BsonDocument command = new BsonDocument();
        // A checksum of four bytes may follow the sections.
        while (sections.readableBytes() > Integer.BYTES) {
            if (sections.readByte() == 0) {
                command.putAll(document(sections));
            } else {
                ByteBuf sequence = sections.readSlice(sections.readIntLE() - Integer.BYTES);
                BsonArray documents = new BsonArray();
                command.put(MongoFramer.readName(sequence), documents);
                while (sequence.isReadable()) {
                    documents.add(document(sequence));
                }
            }
        }
        return command;
    }

    static BsonDocument document(ByteBuf bytes) {
        return new RawBsonDocument(ByteBufUtil.getBytes(bytes.readSlice(bytes.getIntLE(bytes.readerIndex()))));
    }

    /** A reply fails where {@code ok} is not 1, or where a write or its write concern did. */
    static boolean isError(ByteBuf reply) {
        BsonDocument document = document(reply);
        return (document.isNumber("ok") && document.getNumber("ok").intValue() != 1)
                || document.containsKey("writeErrors")
                || document.containsKey("writeConcernError");
    }

    static ByteBuf error(int code, String message) {
        BsonDocument error = new BsonDocument("ok", new BsonDouble(0))
                .append("errmsg", new BsonString(message))
                .append("code", new BsonInt32(code));
        return Unpooled.wrappedBuffer(new RawBsonDocument(error, new BsonDocumentCodec())
                .getByteBuffer()
                .asNIO());
    }

    /** Each item of the scope is a JSON document with the fields {@code db}, {@code collection} and {@code filter}. */
    Commit commitOf(String name, BsonDocument command) {
        Set<String> scope = new HashSet<>();
        String database = command.getString("$db", new BsonString("")).getValue();
        selections(name, command)
                .forEach(selection -> scope.add(selection
                        .append("db", selection.get("db", new BsonString(database)))
                        .toJson(EXACT)));
        BsonValue session = command.get("lsid");
        if (session == null || !command.containsKey("autocommit")) {
            return Commit.of(scope);
        }
        if (command.containsKey("startTransaction") || name.equals("abortTransaction")) {
            transactions.remove(session);
        }
        // A commit may be sent again, so its scope stays until the session's next transaction.
        Set<String> written = transactions.computeIfAbsent(session, first -> ConcurrentHashMap.newKeySet());
        written.addAll(scope);
        return name.equals("commitTransaction")
                ? Commit.of(written)
                : name.equals("abortTransaction") ? Commit.NONE : Commit.PENDING;
    }

    private static Stream<BsonDocument> selections(String name, BsonDocument command) {
        BsonValue collection = requireNonNull(command.get(name));
        return switch (name) {
            case "insert" ->
                Stream.of(selection(
                        collection, byIds(documents(command, "documents").toList())));
            case "update" -> documents(command, "updates").map(update -> selection(collection, filter(update, "q")));
            case "delete" -> documents(command, "deletes").map(delete -> selection(collection, filter(delete, "q")));
            case "findAndModify" -> Stream.of(selection(collection, filter(command, "query")));
            case "bulkWrite" ->
                documents(command, "nsInfo")
                        .map(each -> each.getString("ns").getValue().split("\\.", 2))
                        .map(parts -> selection(new BsonString(parts[1]), ALL).append("db", new BsonString(parts[0])));
            case "aggregate" ->
                documents(command, "pipeline")
                        .flatMap(stage -> Stream.ofNullable(stage.get("$out", stage.get("$merge"))))
                        .map(MongoWrites::output);
            default -> Stream.empty();
        };
    }

    private static BsonDocument output(BsonValue into) {
        if (!into.isDocument()) {
            return selection(into, ALL);
        }
        BsonDocument place = into.asDocument();
        return place.containsKey("into")
                ? output(place.get("into"))
                : selection(place.getString("coll"), ALL).append("db", place.get("db"));
    }

    private static Stream<BsonDocument> documents(BsonDocument command, String array) {
        return command.isArray(array)
                ? command.getArray(array).stream().filter(BsonValue::isDocument).map(BsonValue::asDocument)
                : Stream.empty();
    }

    private static BsonDocument selection(BsonValue collection, BsonDocument filter) {
        return new BsonDocument("collection", collection).append("filter", filter);
    }

    private static BsonDocument byIds(List<BsonDocument> documents) {
        return documents.stream().allMatch(document -> document.containsKey("_id"))
                ? new BsonDocument(
                        "_id",
                        new BsonDocument(
                                "$in",
                                new BsonArray(documents.stream()
                                        .map(document -> document.get("_id"))
                                        .toList())))
                : ALL;
    }

    /** The document that an upsert makes has the filter's equalities, and need not meet the rest of it. */
    private static BsonDocument filter(BsonDocument write, String field) {
        BsonDocument filter = write.getDocument(field, ALL);
        return write.getBoolean("upsert", BsonBoolean.FALSE).getValue() ? equalities(filter) : filter;
    }

    private static BsonDocument equalities(BsonDocument filter) {
        BsonDocument kept = new BsonDocument();
        filter.forEach((field, condition) -> {
            if (field.equals("$and")) {
                condition.asArray().forEach(part -> kept.putAll(equalities(part.asDocument())));
            } else if (!field.startsWith("$")
                    && !(condition.isDocument()
                            && condition.asDocument().keySet().stream().anyMatch(key -> key.startsWith("$")))) {
                kept.put(field, condition);
            }
        });
        return kept;
    }
}
