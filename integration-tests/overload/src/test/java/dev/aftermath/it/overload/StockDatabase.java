package dev.aftermath.it.overload;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.sql.SQLException;
import java.util.Map;
import org.h2.tools.Server;

/** H2, speaking PostgreSQL's protocol well enough for a reactive pool. */
public class StockDatabase implements QuarkusTestResourceLifecycleManager {
    private Server server;

    @Override
    public Map<String, String> start() {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        try {
            server = Server.createPgServer("-pgPort", "0", "-ifNotExists", "-key", "stock", "mem:stock")
                    .start();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return Map.of("quarkus.datasource.stock.reactive.url", "postgresql://127.0.0.1:" + server.getPort() + "/stock");
    }

    @Override
    public void stop() {
        server.stop();
    }
}
