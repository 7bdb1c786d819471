package dev.aftermath.protocol.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.effect.Unseen;
import dev.aftermath.effect.Values;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Digest;
import dev.aftermath.history.Json;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.record.Records;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.requests.ResponseHeader;
import org.jspecify.annotations.Nullable;

/** The records that one target's brokers have acknowledged. Messages are decoded with the application's own {@code kafka-clients}. */
final class Topics {

    private static final int BATCHES_REMEMBERED = 10_000;
    // Each delivery of one event has a span of its own.
    private static final Pattern TRACING =
            Pattern.compile("(?i)traceparent|tracestate|baggage|b3|x-b3-.*|uber-trace-id");

    /** A request's header, and its body where that is a {@code Produce} or an {@code EndTxn}. */
    private record Request(RequestHeader header, @Nullable ApiMessage body) {}

    private final Map<Uuid, String> names = new HashMap<>();
    private final Set<List<Object>> batches = new LinkedHashSet<>();
    private final Map<String, List<Produced>> transactions = new HashMap<>();

    private record Produced(String topic, ObjectNode record, String digest) {}

    private static Request decode(ByteBuffer bytes) {
        ByteBuffer copy = bytes.duplicate();
        RequestHeader header = RequestHeader.parse(copy);
        return new Request(
                header,
                switch (header.apiKey()) {
                    case PRODUCE -> new ProduceRequestData(new ByteBufferAccessor(copy), header.apiVersion());
                    case END_TXN -> new EndTxnRequestData(new ByteBufferAccessor(copy), header.apiVersion());
                    default -> null;
                });
    }

    /** The first topic that a {@code Produce} writes to, or nothing. Requests and replies come with no length before them. */
    synchronized String topicOf(ByteBuffer request) {
        try {
            return name(((ProduceRequestData) requireNonNull(decode(request).body()))
                    .topicData()
                    .iterator()
                    .next());
        } catch (RuntimeException unreadable) {
            return "";
        }
    }

    /** From version 13 on, a {@code Produce} has only the id that an earlier {@code Metadata} gave. */
    private String name(ProduceRequestData.TopicProduceData topic) {
        return topic.name().isEmpty() ? names.getOrDefault(topic.topicId(), "") : topic.name();
    }

    /**
     * Takes the reply, or null where the broker sends none. Tells whether it has no error.
     *
     * @param observed whether to append the acknowledged records to the call's history
     */
    synchronized boolean answered(CallRecord call, ByteBuffer request, @Nullable ByteBuf reply, boolean observed) {
        try {
            return answered(call, decode(request), reply, observed);
        } catch (RuntimeException unreadable) {
            call.history()
                    .append(Unseen.by(
                            call, call.target(), "kafka-clients can't decode a " + call.operation() + " or its reply"));
            return true;
        }
    }

    private boolean answered(CallRecord call, Request request, @Nullable ByteBuf bytes, boolean observed) {
        AbstractResponse reply =
                bytes == null ? null : AbstractResponse.parseResponse(bytes.nioBuffer(), request.header());
        boolean ok = reply == null || reply.errorCounts().keySet().stream().allMatch(Errors.NONE::equals);
        if (reply != null && reply.data() instanceof MetadataResponseData metadata) {
            metadata.topics().forEach(topic -> names.put(topic.topicId(), requireNonNullElse(topic.name(), "")));
        } else if (observed && request.body() instanceof ProduceRequestData produce) {
            produced(call, produce, reply == null ? new ProduceResponseData() : (ProduceResponseData) reply.data());
        } else if (ok && request.body() instanceof EndTxnRequestData end) {
            List<Produced> records = requireNonNullElse(transactions.remove(end.transactionalId()), List.of());
            records.stream().filter(any -> end.committed()).forEach(record -> report(call, record));
        }
        return ok;
    }

    private void produced(CallRecord call, ProduceRequestData produce, ProduceResponseData reply) {
        Set<List<Object>> refused = new HashSet<>();
        reply.responses()
                .forEach(topic -> topic.partitionResponses().stream()
                        .filter(partition -> partition.errorCode() != 0)
                        .forEach(partition -> refused.add(List.of(topic.name(), topic.topicId(), partition.index()))));
        for (ProduceRequestData.TopicProduceData topic : produce.topicData()) {
            for (ProduceRequestData.PartitionProduceData partition : topic.partitionData()) {
                List<Object> place = List.of(topic.name(), topic.topicId(), partition.index());
                for (RecordBatch batch : ((Records) partition.records()).batches()) {
                    if (!refused.contains(place) && isNew(place, batch)) {
                        batch.forEach(record -> take(call, produce.transactionalId(), produced(name(topic), record)));
                    }
                }
            }
        }
    }

    /** The broker drops a batch that an idempotent producer sends again, and acknowledges it as before. */
    private boolean isNew(List<Object> partition, RecordBatch batch) {
        if (batches.size() == BATCHES_REMEMBERED) {
            batches.remove(batches.iterator().next());
        }
        return !batch.hasProducerId()
                || batches.add(List.of(partition, batch.producerId(), batch.producerEpoch(), batch.baseSequence()));
    }

    private void take(CallRecord call, @Nullable String transaction, Produced record) {
        if (transaction == null) {
            report(call, record);
        } else {
            transactions
                    .computeIfAbsent(transaction, first -> new ArrayList<>())
                    .add(record);
        }
    }

    private static Produced produced(String topic, org.apache.kafka.common.record.Record record) {
        Digest digest = new Digest();
        ObjectNode fields = Json.object();
        put(fields, "key", record.key(), digest);
        put(fields, "value", record.value(), digest);
        ObjectNode headers = fields.putObject("headers");
        Stream.of(record.headers())
                .filter(header -> !TRACING.matcher(header.key()).matches() && header.value() != null)
                .forEach(header -> put(headers, header.key(), ByteBuffer.wrap(header.value()), digest));
        return new Produced(topic, fields, digest.toString());
    }

    private static void put(ObjectNode fields, String name, @Nullable ByteBuffer bytes, Digest digest) {
        if (bytes != null) {
            digest.add(UTF_8.encode(name)).add(bytes.duplicate());
            fields.set(name, Json.orText(UTF_8.decode(bytes).toString()));
        }
    }

    /** A record that is sent again byte for byte is the same record, since every consumer has to expect that. */
    private static void report(CallRecord call, Produced produced) {
        RecordId id =
                new RecordId(produced.digest(), Values.text(produced.record().path("key")), produced.digest(), "");
        Origin topic = Origin.of(call.target(), produced.topic(), Origin.Trait.MESSAGE);
        call.history().append(RecordChange.created(topic, id, call, produced.record()));
    }

    static boolean isError(String name) {
        return !name.equals(Errors.NONE.name())
                && Stream.of(Errors.values()).anyMatch(error -> error.name().equals(name));
    }

    /** The whole response in which a broker refuses a request, or nothing where it would send none. */
    static ByteBuf refusal(ByteBuffer request, String error) {
        ByteBuffer bytes = request.duplicate();
        RequestHeader header = RequestHeader.parse(bytes);
        AbstractResponse response = AbstractRequest.parseRequest(
                        header.apiKey(), header.apiVersion(), new ByteBufferAccessor(bytes))
                .request
                .getErrorResponse(Errors.valueOf(error).exception());
        if (response == null) {
            return Unpooled.EMPTY_BUFFER;
        }
        ResponseHeader head = header.toResponseHeader();
        ByteBuffer whole =
                RequestUtils.serialize(head.data(), head.headerVersion(), response.data(), header.apiVersion());
        return Unpooled.buffer().writeInt(whole.remaining()).writeBytes(whole);
    }
}
