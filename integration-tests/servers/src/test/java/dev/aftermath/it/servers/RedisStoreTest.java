package dev.aftermath.it.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Program;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After one fault on any command, the counters hold what a real failure of that command would have left. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class RedisStoreTest {
    @Inject
    Faults faults;

    @ConfigProperty(name = "servers.redis")
    String server;

    @ConfigProperty(name = "quarkus.redis.hosts")
    String proxied;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FATAL_ERROR")
    void theCountersHoldWhatRan(SingleFault fault) throws IOException {
        try (Session store = new Session("redis://" + server)) {
            for (int seed = 0; seed < 4; seed++) {
                List<Work> works = Work.random(seed);
                int calls =
                        works.stream().mapToInt(work -> commands(work).size()).sum();
                for (int index = 0; index < calls; index++) {
                    check(store, works, fault, index);
                }
            }
        }
    }

    private void check(Session store, List<Work> works, SingleFault fault, int index) throws IOException {
        store.call("DEL kept");
        Map<Integer, Integer> expected = new TreeMap<>();
        String id;
        try (Session client = new Session(proxied)) {
            id = client.call("CLIENT ID");
            try (ActiveFault active = fault.apply(faults.target(RedisDataSource.class), index, "OOM")) {
                int struck = index;
                for (Work work : works) {
                    for (int write : work.ids()) {
                        expected.put(write, client.lost ? 0 : timesApplied(work, write, fault, struck));
                    }
                    client.run(work);
                    struck -= commands(work).size();
                }
            }
        }
        Drill.eventually(() -> assertThat(store.call("CLIENT LIST ID " + id)).isEmpty());
        Map<Integer, Integer> held = new TreeMap<>();
        for (int write : expected.keySet()) {
            held.put(write, Integer.valueOf(store.call("HINCRBY kept " + write + " 0")));
        }
        assertThat(held).as("%s on command %d of %s", fault, index, works).isEqualTo(expected);
    }

    /** {@code struck} is the index of the faulted command among those of this work. It may lie outside them. */
    private static int timesApplied(Work work, int write, SingleFault fault, int struck) {
        List<String> commands = commands(work);
        if (work.ending() == Work.Ending.ROLLBACK) {
            return 0;
        }
        if (struck < 0 || struck >= commands.size()) {
            return 1;
        }
        boolean last = struck == commands.size() - 1;
        return switch (fault) {
            case ERROR, FATAL_ERROR, RESETS, CLOSES -> 0;
            case DELIVERS_LATE -> last ? 1 : 0;
            case LOSES_REPLY, CUTS_REPLY -> last || work.pipelined() ? 1 : 0;
            case DELIVERS_TWICE -> commands.get(struck).equals(increment(write)) ? 2 : 1;
            case SLOW -> 1;
        };
    }

    private static String increment(int write) {
        return "HINCRBY kept " + write + " 1";
    }

    private static List<String> commands(Work work) {
        List<String> commands = new ArrayList<>();
        work.ids().forEach(write -> commands.add(increment(write)));
        if (work.ending() != Work.Ending.AUTOCOMMIT) {
            commands.add(0, "MULTI");
            commands.add(work.ending() == Work.Ending.COMMIT ? "EXEC" : "DISCARD");
        }
        return commands;
    }

    /** A plain socket, so that the test decides what goes in one write. */
    private static final class Session implements AutoCloseable {
        private final Socket socket;
        private final BufferedReader replies;
        private boolean lost;

        Session(String url) throws IOException {
            URI address = URI.create(url);
            socket = new Socket(address.getHost(), address.getPort());
            socket.setSoTimeout(60_000);
            replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            call("AUTH " + Program.PASSWORD);
        }

        void run(Work work) throws IOException {
            try {
                if (work.pipelined()) {
                    call(commands(work).toArray(String[]::new));
                    return;
                }
                for (String command : commands(work)) {
                    if (!call(command).equals("OK") && command.equals("MULTI")) {
                        return;
                    }
                }
            } catch (EOFException | SocketException e) {
                lost = true;
            }
        }

        /** Sends the commands in one write, and gives the last reply's text. */
        String call(String... commands) throws IOException {
            socket.getOutputStream().write((String.join("\r\n", commands) + "\r\n").getBytes(UTF_8));
            String reply = "";
            for (int i = 0; i < commands.length; i++) {
                reply = reply();
            }
            return reply;
        }

        private String reply() throws IOException {
            String line = replies.readLine();
            if (line == null || line.length() < 2) {
                throw new EOFException();
            }
            String text = line.substring(1);
            if (line.startsWith("*")) {
                for (int i = Integer.parseInt(text); i > 0; i--) {
                    reply();
                }
            } else if (line.startsWith("$")) {
                StringBuilder bulk = new StringBuilder();
                for (int i = Integer.parseInt(text) + 2; i > 0; i--) {
                    bulk.append((char) replies.read());
                }
                return bulk.toString().strip();
            }
            return text;
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
