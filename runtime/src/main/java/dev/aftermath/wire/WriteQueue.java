package dev.aftermath.wire;

import static java.util.Objects.requireNonNull;

import dev.aftermath.fault.ArmedFault;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a connection: a queue of steps that write, wait or run something, strictly in order. With nothing queued,
 * a write goes straight to the socket. It stops reading from its source while it can't keep up, so it loses nothing.
 */
final class WriteQueue {

    static final long FOREVER = Long.MAX_VALUE;

    // A waiting queue reads on this far, so that it notices a peer that leaves and delays a large reply only once.
    private static final long READ_AHEAD = 16L << 20;

    interface Step {
        /** Does what it can, and tells whether it is done. It is tried again when the queue is woken. */
        boolean advance();

        default void discard() {}
    }

    private final EventLoop loop;
    private final Runnable needsSink;
    private final Deque<Step> steps = new ArrayDeque<>();
    private @Nullable Channel source;
    private @Nullable Channel sink;
    private @Nullable Runnable cancelAlarm;
    private long queuedBytes;
    private boolean unflushed;
    private boolean draining;
    private boolean closed;

    /** Calls {@code needsSink} when there is something to write and nowhere to write it. */
    WriteQueue(EventLoop loop, Runnable needsSink) {
        this.loop = loop;
        this.needsSink = needsSink;
    }

    void source(@Nullable Channel channel) {
        source = channel;
    }

    void sink(@Nullable Channel channel) {
        sink = channel;
    }

    void write(Object message) {
        if (steps.isEmpty() && sink != null && !closed) {
            emit(message);
            return;
        }
        int size = message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;
        add(size, new Step() {
            @Override
            public boolean advance() {
                boolean ready = ready();
                if (ready) {
                    emit(message);
                }
                return ready;
            }

            @Override
            public void discard() {
                ReferenceCountUtil.release(message);
            }
        });
    }

    /** Runs this once all that came before is written, and before that is flushed. */
    void then(Runnable action) {
        if (steps.isEmpty() && !closed) {
            action.run();
            return;
        }
        add(0, () -> {
            action.run();
            return true;
        });
    }

    /** The same, and also where the queue is closed first. */
    void thenOrWhenClosed(Runnable action) {
        if (steps.isEmpty()) {
            action.run();
            return;
        }
        add(0, new Step() {
            @Override
            public boolean advance() {
                action.run();
                return true;
            }

            @Override
            public void discard() {
                action.run();
            }
        });
    }

    void waitFor(CompletionStage<?> event) {
        CompletableFuture<?> done = event.toCompletableFuture();
        if (!done.isDone()) {
            add(0, done::isDone);
            done.whenComplete((result, failure) -> loop.execute(this::wake));
        }
    }

    void waitForEndOf(ArmedFault fault) {
        add(0, () -> passed(FOREVER, fault));
    }

    /** Queues a step that holds this many bytes. */
    void add(int size, Step step) {
        if (closed) {
            step.discard();
            return;
        }
        queuedBytes += size;
        steps.add(step);
        if (size > 0) {
            steps.add(() -> {
                queuedBytes -= size;
                return true;
            });
        }
        drain();
    }

    /** For steps: whether {@link #emit} may be called. */
    boolean ready() {
        if (sink == null) {
            needsSink.run();
        }
        return sink != null && sink.isWritable();
    }

    /** For steps: writes now. */
    void emit(Object message) {
        Channel channel = requireNonNull(sink);
        channel.write(message, channel.voidPromise());
        unflushed = true;
    }

    /** For steps: whether this instant has come or the fault has ended. If not, the queue is woken when one of them does. */
    boolean passed(long nanoTime, ArmedFault fault) {
        long left = nanoTime == FOREVER ? FOREVER : nanoTime - System.nanoTime();
        if (left <= 0 || fault.ended()) {
            cancelAlarm();
            return true;
        }
        if (cancelAlarm == null) {
            Runnable ring = () -> {
                cancelAlarm();
                wake();
            };
            var timer = left == FOREVER ? null : loop.schedule(ring, left, TimeUnit.NANOSECONDS);
            Runnable forget = fault.whenEnding(() -> CompletableFuture.runAsync(ring, loop));
            cancelAlarm = () -> {
                forget.run();
                if (timer != null) {
                    timer.cancel(false);
                }
            };
        }
        return false;
    }

    private void cancelAlarm() {
        if (cancelAlarm != null) {
            cancelAlarm.run();
            cancelAlarm = null;
        }
    }

    void wake() {
        drain();
        flush();
    }

    private void drain() {
        if (draining) {
            return;
        }
        draining = true;
        try {
            while (!steps.isEmpty() && steps.element().advance()) {
                steps.poll();
            }
        } finally {
            draining = false;
        }
    }

    void flush() {
        if (unflushed && sink != null) {
            unflushed = false;
            sink.flush();
        }
        regulate();
    }

    void regulate() {
        if (source != null && !closed) {
            boolean keepingUp = queuedBytes < READ_AHEAD && (sink == null || sink.isWritable());
            if (source.config().isAutoRead() != keepingUp) {
                source.config().setAutoRead(keepingUp);
            }
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** Drops all that is queued, and all that comes. */
    void close() {
        closed = true;
        cancelAlarm();
        // The step that is running may be the one that closed the queue. It holds nothing by then.
        List<Step> dropped = List.copyOf(steps);
        steps.clear();
        dropped.forEach(Step::discard);
        if (source != null) {
            source.config().setAutoRead(true);
        }
    }
}
