package dev.aftermath.protocol.kafka;

import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;

public final class KafkaProtocol extends SessionProtocol {
    public KafkaProtocol() {
        this(false);
    }

    public KafkaProtocol(boolean tls) {
        super("kafka", tls);
    }

    @Override
    public Framer framer(ProxyConnection link) {
        return new KafkaFramer(link, this);
    }
}
