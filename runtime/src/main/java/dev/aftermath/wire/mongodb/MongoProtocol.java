package dev.aftermath.wire.mongodb;

import dev.aftermath.wire.Framer;
import dev.aftermath.wire.Link;
import dev.aftermath.wire.SessionProtocol;

public final class MongoProtocol extends SessionProtocol {
    public MongoProtocol() {
        super("mongodb");
    }

    @Override
    public Framer framer(Link link) {
        return new MongoFramer(link, this);
    }
}
