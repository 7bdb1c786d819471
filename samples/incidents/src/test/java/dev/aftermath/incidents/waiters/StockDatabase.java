package dev.aftermath.incidents.waiters;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.sql.SQLException;
import java.util.Map;
import org.h2.tools.Server;

/** H2 speaks enough of PostgreSQL's protocol to stand in for it here. */
public class StockDatabase implements QuarkusTestResourceLifecycleManager {
    private Server server;

    @Override
    public Map<String, String> start() {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        try {
            server = Server.createPgServer("-pgPort", "0", "-ifNotExists", "-key", "stock", "mem:stock")
                    .start();
            return Map.of("stock.url", "postgresql://sa:sa@127.0.0.1:" + server.getPort() + "/stock");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void stop() {
        server.stop();
    }
}
