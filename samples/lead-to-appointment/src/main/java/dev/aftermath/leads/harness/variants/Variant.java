package dev.aftermath.leads.harness.variants;

import dev.aftermath.appointments.Scenario;
import dev.aftermath.leads.worker.AppointmentWorker;
import dev.aftermath.leads.worker.Services;
import dev.aftermath.leads.worker.Store;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The workers that a scenario or {@code --variant} can name. */
public enum Variant {
    CANDIDATE("candidate", AppointmentWorker::new),
    NO_IDEMPOTENCY("M01_no_idempotency", NoIdempotency::new),
    NO_REVISION_DEDUPE("M01_no_business_revision_dedupe", NoRevisionDedupe::new),
    FRESH_KEY_ON_RETRY("M02_fresh_key_on_retry", FreshKeyOnRetry::new),
    PARTIAL_STATE_IS_SUCCESS("M03_partial_state_is_success", PartialStateIsSuccess::new),
    NO_EXECUTION_FENCE("M04_no_effect_execution_fence", NoExecutionFence::new),
    NO_REVISION_FENCE("M04_no_revision_fence", NoRevisionFence::new),
    NO_MANUAL_FENCE("M04_no_manual_fence", NoManualFence::new),
    REPLACE_WHOLE_CONTACT("M04_replace_whole_contact", ReplaceWholeContact::new),
    VOLATILE_WORK("M05_volatile_pending_work", (store, services) -> new VolatileWork(services)),
    IGNORE_RETRY_AFTER("M06_ignore_retry_after_and_exhaust_budget", IgnoreRetryAfter::new),
    RESET_BACKOFF_ON_RESTART("M06_reset_backoff_on_restart", ResetBackoffOnRestart::new),
    KEY_BY_DISPLAY_NAME("M07_key_by_display_name", KeyByDisplayName::new),
    GLOBAL_BACKOFF("M07_global_step_key_or_backoff", GlobalBackoff::new);

    private final String id;

    @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
    private final BiFunction<Store, Services, AppointmentWorker> constructor;

    Variant(String id, BiFunction<Store, Services, AppointmentWorker> constructor) {
        this.id = id;
        this.constructor = constructor;
    }

    public static List<Variant> unsafe() {
        return Stream.of(values()).filter(variant -> variant != CANDIDATE).toList();
    }

    /** The unsafe variant with that id, or the exception that {@code refusal} makes of the reason. */
    public static Variant named(String id, Function<String, RuntimeException> refusal) {
        return unsafe().stream()
                .filter(variant -> variant.id.equals(id))
                .findFirst()
                .orElseThrow(() -> refusal.apply("There is no variant '" + id + "'. Use one of " + unsafe() + "."));
    }

    public static Variant declared(Scenario scenario, Scenario.Mutation mutation) {
        return named(mutation.variant(), problem -> scenario.origin().atVariant(mutation.variant(), problem));
    }

    /** Starts a worker, as a new process would. */
    public AppointmentWorker start(Store store, Services services) {
        return constructor.apply(store, services);
    }

    /** Ends a worker, and with it what it kept in memory. */
    public static void stop(AppointmentWorker worker) {
        if (worker instanceof VolatileWork inMemory) {
            inMemory.close();
        }
    }

    @Override
    public String toString() {
        return id;
    }
}
