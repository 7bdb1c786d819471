package dev.aftermath.protocol.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.aftermath.effect.EffectSource;
import dev.aftermath.effect.Origin;
import dev.aftermath.effect.RecordChange;
import dev.aftermath.effect.RecordId;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Json;
import dev.aftermath.redact.Secrets;
import dev.aftermath.redact.TrialIds;
import dev.aftermath.time.ApplicationTime;
import dev.aftermath.wire.Route;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the keys that a command names, before and after it. Every argument is tried as a key, so it needs no table of
 * commands. One script reads them all at one instant.
 */
final class RedisKeys implements EffectSource {

    private static final int TIMEOUT_MILLIS = 10_000;
    // Of a large hash or sorted set it reads the members that the command names, and of the other collections the
    // start.
    private static final String READ = """
            local function try(...) local reply = redis.pcall(...) return type(reply) == 'table' and reply.err and {} or reply end
            local function members(key, size, all, one)
              local found = {}
              if size <= 1000 then
                local flat = try(unpack(all))
                for i = 1, #flat, 2 do found[flat[i]] = flat[i + 1] end
              else
                for _, name in ipairs(ARGV) do found[name] = try(one, key, name) or nil end
              end
              return found
            end
            local out = {}
            for i, key in ipairs(ARGV) do
              local kind, record = try('TYPE', key).ok, {}
              if kind == 'string' then record.value = try('GETRANGE', key, 0, 65535)
              elseif kind == 'hash' then record.size = try('HLEN', key) record.value = members(key, record.size, {'HGETALL', key}, 'HGET')
              elseif kind == 'zset' then record.size = try('ZCARD', key)
                record.value = members(key, record.size, {'ZRANGE', key, 0, -1, 'WITHSCORES'}, 'ZSCORE')
              elseif kind == 'list' then record.size = try('LLEN', key) record.value = try('LRANGE', key, 0, 19)
              elseif kind == 'set' then record.size = try('SCARD', key)
                if record.size <= 20 then record.value = try('SMEMBERS', key) table.sort(record.value) end
              elseif kind == 'stream' then record.size = try('XLEN', key)
              elseif kind == 'ReJSON-RL' then record.value = try('JSON.GET', key)
              end
              if kind and kind ~= 'none' then record.type = kind record.expires = try('PTTL', key) >= 0 out[tostring(i - 1)] = record end
              local at = record.expires and try('EXPIRETIME', key)
              if type(at) == 'number' then record.expires_at = at end
            end
            return cjson.encode(out)""";
    private static final String AGE = """
            for i = 2, #ARGV do
              local left = redis.call('PTTL', ARGV[i])
              if left >= 0 then redis.call('PEXPIRE', ARGV[i], string.format('%.0f', math.max(0, left - ARGV[1]))) end
            end
            return 0""";

    private static final Pattern EXCLUSIVE = Pattern.compile("(?is)(SETNX|EVAL|FCALL).*|SET .* NX( .*)?");
    private static final Pattern VARIABLE = Pattern.compile(
            TrialIds.SHAPE + "|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{Alnum}*\\d\\p{Alnum}*");

    private final Socket socket = new Socket();
    private final BufferedInputStream replies;
    // Each character of a key stands for one byte.
    private final Map<String, JsonNode> watched = new LinkedHashMap<>();

    /** {@code logIn} has the commands with which the application's own connections begin. */
    RedisKeys(Route server, Collection<List<String>> logIn) throws IOException {
        try {
            socket.connect(new InetSocketAddress(server.host(), server.port()), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.setTcpNoDelay(true);
            replies = new BufferedInputStream(socket.getInputStream());
            for (List<String> command : logIn) {
                send(command);
            }
        } catch (IOException refused) {
            socket.close();
            throw refused;
        }
    }

    @Override
    public void watch(CallRecord call) throws IOException {
        List<String> keys = List.copyOf(call.head().commit().scope());
        if (keys.size() > MAX_RECORDS) {
            call.history().append(EffectSource.tooMany(call, call.target()));
        } else {
            records(keys).forEach(watched::putIfAbsent);
        }
    }

    @Override
    public void read(CallRecord call, boolean last) throws IOException {
        records(List.copyOf(watched.keySet())).forEach((key, after) -> {
            JsonNode before = requireNonNull(watched.put(key, after));
            if (!before.equals(after)) {
                String name = new String(key.getBytes(ISO_8859_1), UTF_8);
                call.history()
                        .append(RecordChange.between(
                                origin(call, name, after.isMissingNode() ? before : after),
                                RecordId.unique(name),
                                call,
                                before,
                                after));
            }
        });
        if (last) {
            watched.clear();
        }
    }

    /** A key's resource is its pattern: {@code wallet:{id}}. */
    private static Origin origin(CallRecord call, String key, JsonNode record) {
        Set<Origin.Trait> traits = EnumSet.noneOf(Origin.Trait.class);
        if (record.path("expires").asBoolean()) {
            traits.add(Origin.Trait.EXPIRING);
        }
        if (EXCLUSIVE.matcher(call.operation() + " " + call.body()).matches()) {
            traits.add(Origin.Trait.EXCLUSIVE);
        }
        return new Origin(call.target(), Secrets.words(VARIABLE.matcher(key).replaceAll("{id}")), traits, null);
    }

    private Map<String, JsonNode> records(List<String> keys) throws IOException {
        JsonNode found = Json.read(
                send(Stream.concat(Stream.of("EVAL", READ, "0"), keys.stream()).toList()));
        Map<String, JsonNode> records = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            JsonNode record = found.path(Integer.toString(i));
            if (record instanceof ObjectNode fields && fields.has("expires_at")) {
                fields.put(
                        "expires_at",
                        fields.get("expires_at").asLong()
                                + ApplicationTime.ahead().toSeconds());
            }
            records.put(keys.get(i), record);
        }
        return records;
    }

    @Override
    public void age(List<RecordChange> records, Duration time) throws IOException {
        Stream<String> keys = records.stream()
                .map(record -> new String(record.id().key().getBytes(UTF_8), ISO_8859_1))
                .distinct();
        send(Stream.concat(Stream.of("EVAL", AGE, "0", Long.toString(time.toMillis())), keys)
                .toList());
    }

    /** Gives the reply to a command that is answered with one line or one string. */
    private String send(List<String> command) throws IOException {
        StringBuilder request = new StringBuilder("*" + command.size() + "\r\n");
        command.forEach(word -> request.append('$')
                .append(word.length())
                .append("\r\n")
                .append(word)
                .append("\r\n"));
        socket.getOutputStream().write(request.toString().getBytes(ISO_8859_1));
        String line = line();
        if (line.startsWith("-")) {
            throw new IOException("Redis answered " + command.get(0) + " with "
                    + line.substring(1).split(" ", 2)[0]);
        }
        if (!line.startsWith("$")) {
            return line;
        }
        String text = new String(replies.readNBytes(Integer.parseInt(line.substring(1))), UTF_8);
        line();
        return text;
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = replies.read(); next != '\n'; next = replies.read()) {
            if (next < 0) {
                throw new EOFException("Redis closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
