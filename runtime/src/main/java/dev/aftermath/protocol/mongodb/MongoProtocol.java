package dev.aftermath.protocol.mongodb;

import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;

public final class MongoProtocol extends SessionProtocol {
    public MongoProtocol() {
        super("mongodb");
    }

    @Override
    public Framer framer(ProxyConnection link) {
        return new MongoFramer(link, this);
    }
}
