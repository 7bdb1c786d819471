package dev.aftermath.wire.kafka;

import dev.aftermath.wire.Framer;
import dev.aftermath.wire.Link;
import dev.aftermath.wire.SessionProtocol;

public final class KafkaProtocol extends SessionProtocol {
    public KafkaProtocol() {
        this(false);
    }

    public KafkaProtocol(boolean tls) {
        super("kafka", tls);
    }

    @Override
    public Framer framer(Link link) {
        return new KafkaFramer(link, this);
    }
}
