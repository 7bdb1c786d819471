package dev.aftermath.it.databases;

import dev.aftermath.it.support.Program;
import dev.aftermath.it.support.ServersResource;
import io.agroal.api.AgroalDataSource;
import io.quarkus.arc.Arc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.h2.tools.Server;

/** Starts the database servers: H2's always, and the installed ones under {@code -Pservers}. */
public final class Databases extends ServersResource {
    private static final boolean INSTALLED = Boolean.getBoolean("installed.servers");

    /** The datasources that this run has, out of these. */
    static Stream<String> among(String... names) {
        return Stream.of(names).filter(name -> INSTALLED || !name.matches("(mariadb|mysql|postgres).*"));
    }

    static AgroalDataSource pool(String name) {
        return Arc.container()
                .select(AgroalDataSource.class, new io.quarkus.agroal.DataSource.DataSourceLiteral(name))
                .get();
    }

    static String target(String name) {
        return "datasource:" + name + ":jdbc";
    }

    @Override
    protected Map<String, String> startServers() throws Exception {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server h2 = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
        own(h2::stop);
        return Map.of(
                "servers.installed",
                String.valueOf(INSTALLED),
                "servers.folder",
                Files.createTempDirectory(Path.of("target"), "sqlite").toString(),
                "servers.h2",
                "tcp://127.0.0.1:" + h2.getPort(),
                "servers.mariadb",
                INSTALLED ? own(Program.mariadb()).address() : "127.0.0.1:1",
                "servers.postgres-tls",
                INSTALLED ? own(Program.postgresWithTls()).address() : "127.0.0.1:1",
                "servers.postgres",
                INSTALLED ? own(Program.postgresWithQuickLogIn()).address() : "127.0.0.1:1");
    }
}
