package dev.aftermath.quarkus.client.datasource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.quarkus.target.Server;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    /** Each server comes back under another name and its next port, which shows what was read. */
    private static String swapped(String url) {
        return new DatabaseUrl(url)
                .swapped(server -> new Server("to-" + server.host().replaceAll("[\\[\\]:]", ""), server.port() + 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        jdbc:postgresql://a:5000/shop?user=u&password=p@x:1   | jdbc:postgresql://to-a:5001/shop?user=u&password=p@x:1
        jdbc:postgresql://a,[::1]:6000/shop                   | jdbc:postgresql://to-a:5433,to-1:6001/shop
        jdbc:postgresql:shop                                  | jdbc:postgresql://to-localhost:5433/shop
        jdbc:postgresql:///shop                               | jdbc:postgresql://to-localhost:5433/shop
        jdbc:otel:postgresql://db_1/                          | jdbc:otel:postgresql://to-db_1:5433/
        vertx-reactive:postgresql://u:p;w@a/shop              | vertx-reactive:postgresql://u:p;w@to-a:5433/shop
        postgresql://a/shop,postgresql://b:1/shop             | postgresql://to-a:5433/shop,postgresql://to-b:2/shop
        jdbc:mysql:replication://u:p@a,b:1/shop?x=y           | jdbc:mysql:replication://u:p@to-a:3307,to-b:2/shop?x=y
        jdbc:mysql://(host=a,port=1),(host=b)/shop            | jdbc:mysql://(host=to-a,port=2),(host=to-b,port=3307)/shop
        jdbc:mariadb://address=(host=a)(type=primary)/shop    | jdbc:mariadb://address=(host=to-a)(port=3307)(type=primary)/shop
        jdbc:sqlserver://a;user=u@x;password={p;port=1}       | jdbc:sqlserver://to-a:1434;user=u@x;password={p;port=1}
        jdbc:sqlserver://;serverName=a;portNumber=1;x=y       | jdbc:sqlserver://to-a:2;x=y
        jdbc:sqlserver://a\\first:1                           | jdbc:sqlserver://to-a\\first:2
        jdbc:oracle:thin:@a:1:SHOP                            | jdbc:oracle:thin:@to-a:2:SHOP
        jdbc:oracle:thin:u/p@//a/shop                         | jdbc:oracle:thin:u/p@//to-a:1522/shop
        jdbc:oracle:thin:@tcp://a,b:1/shop?x=y                | jdbc:oracle:thin:@tcp://to-a:2,to-b:2/shop?x=y
        jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST = a)(PORT=1))(X=y)) | jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST = to-a)(PORT=2))(X=y))
        jdbc:db2://a:50000/shop:user=u;password=p;            | jdbc:db2://to-a:50001/shop:user=u;password=p;
        jdbc:h2:tcp://a:1,b:2/~/shop                          | jdbc:h2:tcp://to-a:2,to-b:3/~/shop
        jdbc:h2:tcp://a/mem:shop;DB_CLOSE_DELAY=-1            | jdbc:h2:tcp://to-a:9093/mem:shop;DB_CLOSE_DELAY=-1
        """)
    void onlyHostsAndPortsChange(String url, String expected) {
        assertThat(swapped(url)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        jdbc:sqlite:shop.db                                   | no socket to break. Use a database server
        jdbc:h2:mem:shop                                      | no socket to break
        jdbc:tc:postgresql:15:///shop                         | Testcontainers picks its address
        jdbc:postgresql:///shop?socketFactory=a.B             | opens sockets in a way of its own
        jdbc:mysql://a/shop?dnsSrv=true                       | opens sockets in a way of its own
        jdbc:postgresql://a/shop?port=1                       | from a parameter
        jdbc:postgresql://a:99999/shop                        | name a host and port
        jdbc:sqlserver://a\\first                             | SQL Server Browser
        jdbc:oracle:thin:@shop_high                           | TNS alias
        jdbc:other://a:1                                      | Declare it with quarkus.aftermath.targets
        """)
    void whatHasNoPlainAddressSaysWhy(String url, String why) {
        assertThatThrownBy(() -> swapped(url))
                .isInstanceOf(Server.Unproxyable.class)
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:postgresql://a/b?sslmode=verify-full,true",
        "jdbc:postgresql://a/b?sslmode=require,false",
        "jdbc:sqlserver://a,true",
        "jdbc:sqlserver://a;encrypt=false,false",
        "jdbc:oracle:thin:@tcps://a/b,true"
    })
    void knowsWhenTheHostsNameMatters(String url, boolean verifies) {
        assertThat(new DatabaseUrl(url).verifiesName()).isEqualTo(verifies);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://a,b/shop",
                "jdbc:mysql://a/shop",
                "jdbc:mariadb://a/shop?sslMode=verify-full&permitRedirect=false",
                "jdbc:mariadb://a/shop",
                "jdbc:db2://a/shop"
            })
    void aDriverThatKeepsToItsUrlHasNoDetour(String url) {
        assertThat(new DatabaseUrl(url).detour()).isNull();
    }
}
