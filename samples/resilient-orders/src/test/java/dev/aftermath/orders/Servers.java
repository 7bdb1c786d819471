package dev.aftermath.orders;

import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.ServersResource;
import java.util.Map;
import org.h2.tools.Server;

/** In your own project, Dev Services do this. Here it is done with no Docker. */
public class Servers extends ServersResource {
    @Override
    protected Map<String, String> startServers() throws Exception {
        String kafka = own(new Broker()).address();
        if (Boolean.getBoolean("installed-servers")) {
            return Map.of(
                    "servers.kafka",
                    kafka,
                    "database.url",
                    "jdbc:postgresql://" + own(Program.postgres()).address() + "/postgres",
                    "servers.redis",
                    own(Program.redis()).address());
        }
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server h2 = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
        own(h2::stop);
        return Map.of(
                "servers.kafka",
                kafka,
                "database.url",
                "jdbc:h2:tcp://127.0.0.1:" + h2.getPort() + "/mem:orders;MODE=PostgreSQL;DB_CLOSE_DELAY=-1");
    }
}
