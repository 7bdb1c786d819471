package dev.aftermath.trial;

import dev.aftermath.Claim;
import dev.aftermath.check.Change;
import dev.aftermath.history.Party;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/** The calls back of one trial. Each effect on a dependency that has one is announced, and again until that succeeds. */
final class Webhooks {

    // A vendor gives up too, as where the application has forgotten a request that it refused.
    private static final int MAX_TRIES = 6;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final int MAX_WEBHOOKS = 1000;
    private static final String SUBJECT = "The webhook";

    private static final class Webhook {
        final Callable<Claim> code;
        int tries;
        boolean delivered;

        Webhook(Callable<Claim> code) {
            this.code = code;
        }

        boolean isDue() {
            return !delivered && tries < MAX_TRIES;
        }
    }

    private final LiveTrial trial;
    private final List<TrialSettings.Callback> callbacks;
    private final Map<List<Object>, Webhook> all = new LinkedHashMap<>();
    private boolean reversed;
    private int rounds;

    Webhooks(LiveTrial trial, boolean reversed) {
        this.trial = trial;
        this.reversed = reversed;
        callbacks = trial.environment().settings().callbacks();
    }

    boolean areDue() {
        return !due().isEmpty();
    }

    private List<Webhook> due() {
        for (TrialSettings.Callback callback : callbacks) {
            for (Change change : trial.trace().changes()) {
                if (callback.targets().contains(change.effect().target()) && all.size() < MAX_WEBHOOKS) {
                    all.computeIfAbsent(
                            List.of(callback, change.seq(), change.effect().record()),
                            first -> new Webhook(() -> callback.code().run(trial, change.effect())));
                }
            }
        }
        return all.values().stream().filter(Webhook::isDue).toList();
    }

    /** Sends those that are due, and tells whether there were any. */
    boolean deliver() {
        List<Webhook> due = new ArrayList<>(due());
        if (!due.isEmpty() && due.stream().allMatch(webhook -> webhook.tries > 0) && rounds > 0) {
            trial.settling().pause(Duration.ZERO, FIRST_PAUSE.multipliedBy(1L << Math.min(2 * rounds, 8)));
        }
        if (reversed && due.size() > 1) {
            reversed = false;
            Collections.reverse(due);
            trial.note(Plan.AfterClaim.REORDERS, "the webhooks come last to first");
        }
        rounds += due.isEmpty() ? 0 : 1;
        for (Webhook webhook : due) {
            if (webhook.isDue()) {
                heed(webhook, start(webhook).await());
            }
        }
        return !due.isEmpty();
    }

    /** Begins to send those that are due, one after the other. The result goes on with that, and tells whether all have returned. */
    BooleanSupplier deliverMeanwhile() {
        Iterator<Webhook> due = due().iterator();
        return new BooleanSupplier() {
            private BooleanSupplier current = () -> true;

            @Override
            public boolean getAsBoolean() {
                while (current.getAsBoolean() && due.hasNext()) {
                    Webhook webhook = due.next();
                    PendingRun run = start(webhook);
                    current = () -> run.hasEnded() && heed(webhook, run.await());
                }
                return current.getAsBoolean() && !due.hasNext();
            }
        };
    }

    /** Makes all of them due once more, and tells whether there are any. */
    boolean repeat() {
        all.values().forEach(webhook -> {
            webhook.delivered = false;
            webhook.tries = 0;
        });
        return !all.isEmpty();
    }

    private PendingRun start(Webhook webhook) {
        webhook.tries++;
        return trial.start(Party.WEBHOOK, SUBJECT, webhook.code);
    }

    /** One that threw is a finding already. */
    private static boolean heed(Webhook webhook, Optional<Claim> claim) {
        webhook.delivered |= claim.map(Claim::isAccepted).orElse(true);
        return true;
    }
}
