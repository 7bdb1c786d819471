package dev.aftermath.quarkus.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Effect;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.Change;
import dev.aftermath.history.Headers;
import dev.aftermath.history.History;
import dev.aftermath.history.RequestHead;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.protocol.redis.RedisProtocol;
import dev.aftermath.protocol.smtp.SmtpProtocol;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.search.CallName;
import dev.aftermath.search.Trace;
import dev.aftermath.search.TrialEvent;
import dev.aftermath.wire.Protocol;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.RawTcp;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StageTest {
    private final Targets targets = new Targets();
    private final Stage stage = new Stage(targets, null, null, null);

    /** A target of the client {@code Runnable}, whose proxy never starts. */
    private ProxiedTarget add(String name, Protocol protocol) {
        ProxiedTarget target = new ProxiedTarget(name, "url", protocol, targets::network, targets.recorder()) {
            @Override
            public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
                return type == Runnable.class;
            }
        };
        targets.add(target);
        return target;
    }

    @Test
    void aClientStandsForEachOfItsHosts() {
        add("db/1", new RawTcp());
        add("db/2", new RawTcp());

        assertThat(stage.namesOf(Runnable.class)).containsExactly("db/1", "db/2");
    }

    @Test
    void namesWhatNoExplorationCanSee() {
        add("cache", new RedisProtocol()).detour("it is a cluster");
        add("idle", new RedisProtocol());
        add("mail", new SmtpProtocol()).leaveAlone("it uses TLS");
        History history = targets.recorder().history();
        CallRecord write = history.begin("cache", new RequestHead("INCR", "", "INCR", true, Headers.NONE, 0));
        history.append(new TrialEvent.Named(write, new CallName("cache", "INCR", 1, 1)));

        CallRecord update = history.begin("db", new RequestHead("UPDATE", "stock", "UPDATE", true, Headers.NONE, 0));
        history.append(new TrialEvent.Named(update, new CallName("db", "UPDATE", 1, 1)));
        history.append(new Change(update, Effect.Kind.UPDATE, "stock", "update stock set n = n - 1", "", 1));

        CallRecord procedure = history.begin("db", new RequestHead("CALL", "", "CALL", true, Headers.NONE, 0));
        history.append(new TrialEvent.Named(procedure, new CallName("db", "CALL", 1, 1)));

        add("notes", new HttpProtocol(List.of()));
        CallRecord post = history.begin("notes", new RequestHead("POST", "/", "POST /", true, Headers.NONE, 0));
        history.append(new TrialEvent.Named(post, new CallName("notes", "POST /", 1, 1)));
        post.upstreamAnswered(new CallRecord.ReplyHead(201, Headers.NONE));

        CallRecord moved = history.begin("files", new RequestHead("GET", "/", "GET /", false, Headers.NONE, 0));
        history.append(new TrialEvent.Named(moved, new CallName("files", "GET /", 1, 1)));
        moved.clientAnswered(new CallRecord.ReplyHead(307, Headers.of(Map.of("Location", "https://files.test/1"))));

        assertThat(stage.blindSpots(new Trace(history.entries(), target -> false, call -> false)))
                .containsExactly(
                        "calls that go around the proxy of cache",
                        "effects on cache (unreadable)",
                        "calls to mail (unreadable)",
                        "effects of CALL on db (unreadable)",
                        "calls that follow a redirect from files",
                        "whether an update of stock is safe to repeat",
                        "duplicates at notes that differ in content (no sandbox)");
    }
}
