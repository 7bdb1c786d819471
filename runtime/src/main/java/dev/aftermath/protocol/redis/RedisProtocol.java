package dev.aftermath.protocol.redis;

import dev.aftermath.wire.Framer;
import dev.aftermath.wire.ProxyConnection;
import dev.aftermath.wire.SessionProtocol;
import java.util.Optional;

public final class RedisProtocol extends SessionProtocol {
    public RedisProtocol() {
        super("redis");
    }

    @Override
    protected Optional<String> unsupportedCodeReason(String code) {
        return code.matches("[A-Z]+( [ -~]+)?")
                ? Optional.empty()
                : Optional.of(
                        "'" + code
                                + "' is not a Redis error. Use a word in capitals and any text after it, such as READONLY or \"ERR max number of clients reached\"");
    }

    @Override
    public Framer framer(ProxyConnection link) {
        return new RedisFramer(link, this);
    }
}
