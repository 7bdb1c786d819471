package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.it.support.Drill;
import dev.aftermath.protocol.kafka.KafkaProtocol;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.WallTime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.types.Schema;
import org.apache.kafka.common.protocol.types.Struct;
import org.apache.kafka.common.protocol.types.TaggedFields;
import org.apache.kafka.common.protocol.types.Type;
import org.apache.kafka.common.record.MemoryRecords;
import org.junit.jupiter.api.Test;

/** Kafka's own encoder is the judge, in every version of each response that names a broker. */
class BrokerAddressesTest {
    // Longer than the proxy's, so that each size changes. Nothing connects to it.
    private static final String ADVERTISED = "b".repeat(150) + ".invalid";

    /** The APIs that send no client anywhere: they are between controllers, or describe them or an application. */
    private static final Set<ApiKeys> NOT_FOR_CONNECTING = Set.of(
            ApiKeys.VOTE,
            ApiKeys.BEGIN_QUORUM_EPOCH,
            ApiKeys.END_QUORUM_EPOCH,
            ApiKeys.FETCH_SNAPSHOT,
            ApiKeys.UPDATE_RAFT_VOTER,
            ApiKeys.DESCRIBE_QUORUM,
            ApiKeys.STREAMS_GROUP_HEARTBEAT,
            ApiKeys.STREAMS_GROUP_DESCRIBE);

    private static boolean hasPort(Type type) {
        if (type instanceof Schema schema) {
            return Stream.of(schema.fields())
                    .anyMatch(field -> field.def.name.equals("port") || hasPort(field.def.type));
        }
        return type instanceof TaggedFields tagged
                ? tagged.fields().values().stream().anyMatch(field -> hasPort(field.type))
                : type.arrayElementType().filter(BrokerAddressesTest::hasPort).isPresent();
    }

    /** A value with every field set and two elements in each array, so that no part of a response goes untried. */
    private static Object filled(String name, Type type, String host, int port) {
        if (type instanceof Schema schema) {
            Struct struct = new Struct(schema);
            Stream.of(schema.fields())
                    .forEach(field -> struct.set(field, filled(field.def.name, field.def.type, host, port)));
            return struct;
        }
        if (type instanceof TaggedFields tagged) {
            Map<Integer, Object> values = new TreeMap<>();
            tagged.fields().forEach((tag, field) -> values.put(tag, filled(field.name, field.type, host, port)));
            return values;
        }
        if (type.isArray()) {
            Object element = filled(name, type.arrayElementType().orElseThrow(), host, port);
            return new Object[] {element, element};
        }
        return switch (type.toString().replaceAll("COMPACT_|NULLABLE_", "")) {
            case "STRING" -> name.equals("host") ? host : "r".repeat(200);
            case "INT32" -> name.equals("port") ? port : 3;
            case "INT8" -> (byte) 3;
            case "INT16" -> (short) 3;
            case "INT64" -> 3L;
            case "BOOLEAN" -> true;
            case "UUID" -> Uuid.ONE_UUID;
            case "RECORDS" -> MemoryRecords.readableRecords(ByteBuffer.allocate(300));
            default -> throw new IllegalArgumentException("No value for " + type);
        };
    }

    private static byte[] encoded(ApiKeys api, short version, String host, int port) {
        Struct body = (Struct) filled("", api.messageType.responseSchemas()[version], host, port);
        // A correlation id of 0, and in a flexible header no tagged fields.
        int size = Integer.BYTES + api.responseHeaderVersion(version) + body.sizeOf();
        ByteBuffer response = ByteBuffer.allocate(Integer.BYTES + size).putInt(size);
        body.writeTo(response.position(response.capacity() - body.sizeOf()));
        return response.array();
    }

    /** As much of a request as the proxy reads: no client id, no transaction, and acks that ask for a reply. */
    private static byte[] request(ApiKeys api, short version) {
        return ByteBuffer.allocate(20)
                .putInt(16)
                .putShort(api.id)
                .putShort(version)
                .putInt(0)
                .putInt(0)
                .putInt(-1)
                .array();
    }

    @Test
    void onlyTheBrokersAddressesChange() throws IOException {
        try (Network network = new Network();
                ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Proxy proxy =
                        new Proxy(network, "kafka", new KafkaProtocol(), new Recorder(History.whole(new WallTime())))) {
            proxy.upstream(Route.to(Network.LOOPBACK, listener.getLocalPort()));
            int real = listener.getLocalPort();
            int proxied = proxy.alsoBefore(Route.to(ADVERTISED, real)).getPort();
            try (Socket client = new Socket(Network.LOOPBACK, proxy.address().getPort());
                    Socket broker = listener.accept()) {
                client.setSoTimeout((int) Drill.PATIENCE.toMillis());
                List<ApiKeys> naming = Stream.of(ApiKeys.values())
                        .filter(api -> !NOT_FOR_CONNECTING.contains(api)
                                && api.allVersions().stream()
                                        .anyMatch(version ->
                                                hasPort(api.messageType.responseSchemas()[version])))
                        .toList();
                assertThat(naming).contains(ApiKeys.PRODUCE, ApiKeys.METADATA, ApiKeys.SHARE_FETCH);
                for (ApiKeys api : naming) {
                    for (short version : api.allVersions()) {
                        client.getOutputStream().write(request(api, version));
                        broker.getInputStream().skipNBytes(request(api, version).length);
                        broker.getOutputStream().write(encoded(api, version, ADVERTISED, real));
                        byte[] expected = encoded(api, version, Network.LOOPBACK, proxied);
                        assertThat(client.getInputStream().readNBytes(expected.length))
                                .as("%s %d", api, version)
                                .isEqualTo(expected);
                    }
                }
            }
        }
    }
}
