package dev.aftermath.fault;

import dev.aftermath.Direction;
import java.time.Duration;

/** What a fault does. It is data: each engine gives it its meaning. */
public sealed interface Action {

    /** The word that starts its text form. */
    String word();

    /** An action with no settings, whose word is its name. */
    sealed interface Plain extends Action {

        String name();

        @Override
        default String word() {
            return FaultText.word(name());
        }
    }

    /** Stops a call at the fault's moment. */
    enum Interruption implements Plain {
        HANGS,
        RESETS,
        CLOSES
    }

    /** Gives a reply a regular end at the fault's moment. */
    enum Truncation implements Plain {
        ENDS_STREAM
    }

    /** Changes how often or when a whole request or reply arrives. */
    enum Delivery implements Plain {
        LOSES_REPLY,
        DELIVERS_TWICE,
        DELIVERS_LATE,
        HOLDS
    }

    /** Acts on a target's connections, whatever they carry. */
    enum Outage implements Plain {
        UNAVAILABLE,
        CONNECT_TIMEOUT,
        DROPS_CONNECTIONS,
        SILENCES_OPEN_CONNECTIONS,
        REFUSES_NEW_CONNECTIONS;

        /** Whether it turns new connections away, which the proxy itself can't see. */
        public boolean barsNewConnections() {
            return this != DROPS_CONNECTIONS && this != SILENCES_OPEN_CONNECTIONS;
        }
    }

    /** Acts inside the application's JVM, with no proxy. */
    enum Overload implements Plain {
        EXHAUSTS_POOL,
        EXHAUSTS_WORKERS,
        WATCHES_EVENT_LOOPS,
        FILLS_DISK,
        UNRESOLVABLE
    }

    /** Makes up an HTTP reply, instead of the upstream's work or, where it {@code commits}, after it. */
    record RespondsWith(SyntheticReply reply, boolean commits) implements Action {
        @Override
        public String word() {
            return commits ? "commits-then-responds-with" : "responds-with";
        }
    }

    /** Answers with the protocol's own error. */
    record FailsWith(String code) implements Action {
        @Override
        public String word() {
            return "fails-with";
        }
    }

    /** Answers 429, and so to every call that its selector matches until this many ticks have passed. */
    record RateLimits(long ticks) implements Action {
        public RateLimits {
            Require.atLeast(0, ticks, "The rate limit's window");
        }

        @Override
        public String word() {
            return "rate-limits";
        }
    }

    /** Changes the pace of bytes, and loses none. */
    sealed interface Shaping extends Action {
        Direction direction();
    }

    record Latency(Duration delay, Duration jitter, Direction direction) implements Shaping {
        public Latency {
            Require.delay(delay, "The delay");
            Require.delay(jitter, "The jitter");
        }

        @Override
        public String word() {
            return "slow";
        }
    }

    record Bandwidth(long bytesPerSecond, Direction direction) implements Shaping {
        public Bandwidth {
            Require.atLeast(1, bytesPerSecond, "The bandwidth");
        }

        @Override
        public String word() {
            return "bandwidth";
        }
    }

    record Slices(int size, Duration delay, Direction direction) implements Shaping {
        public Slices {
            Require.atLeast(1, size, "A slice's size");
            Require.delay(delay, "The delay");
        }

        @Override
        public String word() {
            return "slices";
        }
    }
}
