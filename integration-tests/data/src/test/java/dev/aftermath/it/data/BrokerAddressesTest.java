package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.history.History;
import dev.aftermath.history.Recorder;
import dev.aftermath.it.support.Drill;
import dev.aftermath.wire.Network;
import dev.aftermath.wire.Proxy;
import dev.aftermath.wire.Route;
import dev.aftermath.wire.WallTime;
import dev.aftermath.wire.kafka.KafkaProtocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.requests.RequestUtils;
import org.junit.jupiter.api.Test;

/** Kafka's own encoder is the judge, in every version of each response that names a broker. */
class BrokerAddressesTest {
    private static ApiMessage naming(ApiKeys api, short version, String host, int port) {
        if (api == ApiKeys.METADATA) {
            MetadataResponseData metadata = new MetadataResponseData();
            IntStream.of(1, 2)
                    .forEach(id -> metadata.brokers()
                            .add(new MetadataResponseData.MetadataResponseBroker()
                                    .setNodeId(id)
                                    .setHost(host)
                                    .setPort(port)
                                    .setRack(id == 1 ? "r".repeat(200) : null)));
            return metadata;
        }
        if (api == ApiKeys.DESCRIBE_CLUSTER) {
            DescribeClusterResponseData cluster = new DescribeClusterResponseData().setClusterId("cluster");
            IntStream.of(1, 2)
                    .forEach(id -> cluster.brokers()
                            .add(new DescribeClusterResponseData.DescribeClusterBroker()
                                    .setBrokerId(id)
                                    .setHost(host)
                                    .setPort(port)));
            return cluster;
        }
        return version < 4
                ? new FindCoordinatorResponseData().setHost(host).setPort(port)
                : new FindCoordinatorResponseData()
                        .setCoordinators(List.of(
                                new FindCoordinatorResponseData.Coordinator()
                                        .setKey("none")
                                        .setPort(-1),
                                new FindCoordinatorResponseData.Coordinator()
                                        .setKey("group")
                                        .setHost(host)
                                        .setPort(port)));
    }

    private static byte[] encoded(ApiKeys api, short version, String host, int port) {
        ByteBuffer body = RequestUtils.serialize(
                new ResponseHeaderData(),
                api.responseHeaderVersion(version),
                naming(api, version, host, port),
                version);
        return ByteBuffer.allocate(4 + body.remaining())
                .putInt(body.remaining())
                .put(body)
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
            int proxied = proxy.alsoBefore(Route.to("localhost", real)).getPort();
            try (Socket client = new Socket(Network.LOOPBACK, proxied);
                    Socket broker = listener.accept()) {
                client.setSoTimeout((int) Drill.PATIENCE.toMillis());
                for (ApiKeys api : List.of(ApiKeys.METADATA, ApiKeys.FIND_COORDINATOR, ApiKeys.DESCRIBE_CLUSTER)) {
                    for (short version : api.allVersions()) {
                        client.getOutputStream()
                                .write(ByteBuffer.allocate(12)
                                        .putInt(8)
                                        .putShort(api.id)
                                        .putShort(version)
                                        .array());
                        broker.getInputStream().skipNBytes(12);
                        broker.getOutputStream().write(encoded(api, version, "localhost", real));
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
