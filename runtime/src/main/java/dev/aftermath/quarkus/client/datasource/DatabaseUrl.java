package dev.aftermath.quarkus.client.datasource;

import dev.aftermath.quarkus.target.Server;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JDBC or reactive URL, in the forms that its driver's manual gives. Only hosts and ports change. */
final class DatabaseUrl {
    private static final Pattern DRIVER = Pattern.compile(
            "\\s*(?:[\\w-]+:)*?(postgres(?:ql)?|mysql|mariadb|sqlserver|oracle|db2|h2|tc|sqlite|duckdb):(.*)");
    private static final Pattern TLS = Pattern.compile(
            "(?i)ssl(?:connection)?=true|[?&]ssl=?(?:&|$)|ssl-?mode=verify|encrypt=(?:true|strict)|\\btcps\\b|:h2:ssl:");
    private static final Pattern NO_TCP =
            Pattern.compile("(?i)[?&;](?:socketFactory(?:Class)?|localSocket|pipe)=|[?&]dnsSrv=true");
    private static final Pattern OVERRIDDEN = Pattern.compile("(?i)[?&](?:PG)?(?:host|port|service)=");
    private static final Pattern REDIRECT =
            Pattern.compile("(?i)[?&]permitRedirect=true|^(?!.*permitRedirect=false).*[?&]sslMode=verify.full");
    private static final Pattern REROUTE = Pattern.compile("(?i)clientReroute\\w+=|enableSysplexWLB=true");
    private static final Pattern ADDRESS = Pattern.compile("(?i)\\baddress\\s*=\\s*(?:\\([^()]*\\)\\s*)++");
    private static final Pattern KEY_VALUES = Pattern.compile("(?i)\\([^()]*\\bhost\\s*=[^()]*\\)");
    private static final Pattern EASY_CONNECT = Pattern.compile(
            "(?i)(.*@(?:tcps?:)?(?://)?)((?:\\[[^]]+]|[\\w.-]+)(?::\\d+)?(?:,(?:\\[[^]]+]|[\\w.-]+)(?::\\d+)?)*)((?:[:/?](?!/).*)?)");
    private static final Pattern SQL_SERVER =
            Pattern.compile("(.*?://)([^\\\\:;]*|\\[[^]]+])(\\\\[^:;]*)?(?::(\\d{1,5}))?(;.*)?");
    private static final Pattern SQL_SERVER_KEY = Pattern.compile("(?i);\\s*(\\w+)\\s*=\\s*(\\{(?:[^}]|}})*+}|[^;]*)");
    private static final String NO_SOCKET = "it is a database with no socket to break. Use a database server for tests";

    private final String url;
    private final String driver;
    private final String rest;

    DatabaseUrl(String url) {
        this.url = url.strip();
        Matcher parts = DRIVER.matcher(this.url);
        driver = parts.matches() ? parts.group(1) : "";
        rest = driver.isEmpty() ? "" : parts.group(2);
    }

    boolean isPostgres() {
        return driver.startsWith("postgres");
    }

    /** Whether its calls are cut at the JDBC connection. PostgreSQL's are cut on the wire, and Testcontainers may stand for it. */
    boolean hasJdbcCalls() {
        return !isPostgres() && !driver.equals("tc");
    }

    String driver() {
        return driver;
    }

    /** For a connection that only reads: with no wrapper, as for tracing, and no script that H2 runs for each connection. */
    String forReading() {
        String bare = driver.isEmpty() ? url : "jdbc:" + driver + ":" + rest;
        return driver.equals("h2") ? bare.replaceAll("(?i);\\s*INIT\\s*=(?:\\\\.|[^;])*+", "") : bare;
    }

    boolean verifiesName() {
        // SQL Server's JDBC driver encrypts and verifies unless it is told not to.
        boolean byDefault = driver.equals("sqlserver") && url.startsWith("jdbc:");
        String lower = url.toLowerCase(Locale.ROOT);
        return !lower.contains("trustservercertificate=true")
                && (TLS.matcher(url).find() || (byDefault && !lower.contains("encrypt=false")));
    }

    /** How the driver may come to connect to a server that the URL doesn't name, if it may. */
    @Nullable
    String detour() {
        if (url.startsWith("jdbc:aws-wrapper:")) {
            return "the AWS wrapper learns the addresses of a cluster's instances. Use the plain driver for tests";
        }
        return switch (driver) {
            case "oracle" ->
                "an Oracle listener can redirect its client to another address, as with RAC or shared servers. Use one dedicated server for tests";
            case "sqlserver" ->
                "SQL Server can send its client to another server, as in Azure, with read-only routing or with a failover partner. Use one standalone server for tests";
            case "mariadb" ->
                url.startsWith("jdbc:") && REDIRECT.matcher(url).find()
                        ? "a MariaDB server can redirect its client to another. Set permitRedirect=false in the URL for tests"
                        : null;
            case "db2" ->
                REROUTE.matcher(url).find()
                        ? "the driver reroutes to other members of the Db2 group. Take those options out of the URL for tests"
                        : null;
            default -> null;
        };
    }

    String swapped(UnaryOperator<Server> swap) {
        if (NO_TCP.matcher(url).find()) {
            throw new Server.Unproxyable(
                    "its URL opens sockets in a way of its own. Use a plain host and port for tests");
        }
        return switch (driver) {
            case "postgres", "postgresql" -> postgres(swap);
            case "mysql", "mariadb" -> mysql(swap);
            case "sqlserver" -> url.startsWith("jdbc:") ? sqlServer(swap) : Server.swapInUrls(url, 1433, swap);
            case "oracle" -> oracle(swap);
            case "db2" -> Server.swapInUrls(url, url.startsWith("jdbc:") ? 446 : 50000, swap);
            case "h2" -> {
                if (!rest.startsWith("tcp:") && !rest.startsWith("ssl:")) {
                    throw new Server.Unproxyable(NO_SOCKET);
                }
                yield Server.swapInUrls(url, 9092, swap);
            }
            case "sqlite", "duckdb" -> throw new Server.Unproxyable(NO_SOCKET);
            case "tc" ->
                throw new Server.Unproxyable(
                        "Testcontainers picks its address inside the driver. Use a Dev Service or a test resource instead of a jdbc:tc: URL");
            default ->
                throw new Server.Unproxyable(
                        "Aftermath doesn't know this driver's URLs. Declare it with quarkus.aftermath.targets.<name>.property and .protocol");
        };
    }

    private String postgres(UnaryOperator<Server> swap) {
        if (OVERRIDDEN.matcher(url).find()) {
            throw new Server.Unproxyable(
                    "its URL takes the host or port from a parameter. Write them as //host:port for tests");
        }
        // With no host, the database is on localhost.
        String path = rest.replaceFirst("^(//(?=/|\\?|$))?/?", "");
        boolean hostless = !rest.matches("//[^/?].*");
        return Server.swapInUrls(
                hostless ? url.substring(0, url.length() - rest.length()) + "//localhost/" + path : url, 5432, swap);
    }

    private String mysql(UnaryOperator<Server> swap) {
        if (!KEY_VALUES.matcher(url).find()) {
            return Server.swapInUrls(url.replace(":///", "://localhost/"), 3306, swap);
        }
        return ADDRESS.matcher(url).find()
                ? swapKeys(ADDRESS, ")(", 3306, swap)
                : swapKeys(KEY_VALUES, ",", 3306, swap);
    }

    private String oracle(UnaryOperator<Server> swap) {
        if (ADDRESS.matcher(url).find()) {
            return swapKeys(ADDRESS, ")(", 1521, swap);
        }
        Matcher parts = EASY_CONNECT.matcher(url);
        if (!parts.matches()
                || !(parts.group(1).endsWith("/")
                        || parts.group(2).contains(":")
                        || parts.group(3).startsWith("/"))) {
            throw new Server.Unproxyable(
                    "its URL names a TNS alias or a directory. Write it as @//host:port/service for tests");
        }
        // A host with no port has the next one in the list.
        String hosts = parts.group(2).replaceAll("(?<=^|,)([\\w.-]+)(?=(?:,[\\w.-]+)+(:\\d+))", "$1$2");
        return parts.group(1) + Server.swapAll(hosts, 1521, swap) + parts.group(3);
    }

    /** Swaps {@code host=} and {@code port=} in each match. */
    private String swapKeys(Pattern addresses, String separator, int usualPort, UnaryOperator<Server> swap) {
        return addresses.matcher(url).replaceAll(address -> {
            Matcher host = key("host").matcher(address.group());
            Matcher port = key("port").matcher(address.group());
            if (!host.find()) {
                throw new Server.Unproxyable("an address in its URL has no host. Use a TCP address for tests");
            }
            boolean hasPort = port.find();
            Server swapped = swap.apply(Server.parse(host.group(2) + (hasPort ? ":" + port.group(2) : ""), usualPort));
            String withHost =
                    host.replaceFirst("$1" + swapped.host() + (hasPort ? "" : separator + "port=" + swapped.port()));
            return Matcher.quoteReplacement(
                    key("port").matcher(withHost).replaceFirst(found -> found.group(1) + swapped.port()));
        });
    }

    private static Pattern key(String name) {
        return Pattern.compile("(?i)(\\b" + name + "\\s*=\\s*)([^\\s,)]+)");
    }

    /** Properties win over the start of the URL, so those that name the server are moved there. */
    private String sqlServer(UnaryOperator<Server> swap) {
        Matcher parts = SQL_SERVER.matcher(url);
        if (!parts.matches()) {
            throw new Server.Unproxyable("its address doesn't name a host and port. Write them as host:port for tests");
        }
        Map<String, String> keys = new HashMap<>();
        String others = SQL_SERVER_KEY
                .matcher(Objects.requireNonNullElse(parts.group(5), ""))
                .replaceAll(key -> {
                    String name = key.group(1).toLowerCase(Locale.ROOT);
                    keys.put(name, key.group(2));
                    return Set.of("servername", "server", "portnumber", "port").contains(name) ? "" : "$0";
                });
        String host = keys.getOrDefault("servername", keys.getOrDefault("server", parts.group(2)));
        String port = keys.getOrDefault("portnumber", keys.getOrDefault("port", parts.group(4)));
        if (port == null && (parts.group(3) != null || keys.containsKey("instancename"))) {
            throw new Server.Unproxyable(
                    "the port of a named instance comes from the SQL Server Browser. Write the port out for tests");
        }
        Server swapped = swap.apply(
                Server.parse((host.isEmpty() ? "localhost" : host) + (port == null ? "" : ":" + port), 1433));
        return parts.group(1) + swapped.host() + Objects.requireNonNullElse(parts.group(3), "") + ":" + swapped.port()
                + others;
    }
}
