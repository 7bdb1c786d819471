package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.protocol.postgres.SqlSession;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.pgclient.SslMode;
import io.vertx.sqlclient.SqlConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A session of Aftermath's own, made with Vert.x's PostgreSQL client. */
final class ReactiveSession implements SqlSession {

    private static final long PATIENCE_SECONDS = 60;

    private final SqlConnection connection;

    /** {@code url} names the real server. */
    ReactiveSession(Vertx vertx, String url, Properties properties, @Nullable ReactiveTls tls) throws Exception {
        PgConnectOptions options = PgConnectOptions.fromUri(url.replaceFirst("^vertx-reactive:", ""));
        properties.stringPropertyNames().forEach(name -> {
            switch (name) {
                case "user" -> options.setUser(properties.getProperty(name));
                case "password" -> options.setPassword(properties.getProperty(name));
                default -> options.addProperty(name, properties.getProperty(name));
            }
        });
        if (tls != null) {
            tls.lendTo(options);
            // Each mode that a reactive client can have is named as in Vert.x.
            options.setSslMode(SslMode.valueOf(tls.mode().name()));
        }
        connection = await(PgConnection.connect(vertx, options));
    }

    @Override
    public List<List<String>> query(String sql) throws Exception {
        List<List<String>> rows = new ArrayList<>();
        for (var result = await(connection.query(sql).execute()); result != null; result = result.next()) {
            result.forEach(row -> rows.add(
                    IntStream.range(0, row.size()).mapToObj(row::getString).toList()));
        }
        return rows;
    }

    private static <T> T await(Future<T> result) throws Exception {
        return result.toCompletionStage().toCompletableFuture().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void close() {
        connection.close();
    }
}
