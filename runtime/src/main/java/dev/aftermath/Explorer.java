package dev.aftermath;

import java.time.Duration;
import java.util.function.Consumer;

/** Tries each fault on each call of an operation, and checks what is left behind. Each option returns a new explorer. */
public interface Explorer {
    /** The most faults in one plan: 2 by default. */
    Explorer depth(int faults);

    /** The budget: 10,000 by default. An exploration that needs more is incomplete. */
    Explorer maxTrials(int trials);

    /** Tries exactly these actions, such as {@code loses-reply} or {@code responds-with:503}, on every call. */
    Explorer menu(String... actionWords);

    /** Adds these actions to the menu, on each call that can take them. */
    Explorer also(String... actionWords);

    /** Takes these actions off the menu, such as {@code hangs}, {@code responds-with:429} or {@code repeats}. */
    Explorer without(String... actionWords);

    /** Faults only these clients. Effects are still checked on all. */
    Explorer targets(Class<?>... clients);

    /** As {@link #targets(Class...)}, by the targets' names, such as {@code custom:stripe}. */
    Explorer targets(String name, String... more);

    /** How often the operation runs again after an unknown claim: once by default. With 0 it never asks twice, nor at once. */
    Explorer callerRetries(int retries);

    /**
     * How much of the application's time its work may take after the claim: one hour by default. Work that no timer stands
     * for gets 2 s of real time, or all of a time of up to two minutes that is given here.
     */
    Explorer settleWithin(Duration time);

    /** The real time for the whole exploration: 5 minutes by default. One that needs more is incomplete. */
    Explorer timeLimit(Duration time);

    /** How long one run of the operation may take: 30 s by default. */
    Explorer deadline(Duration time);

    /** Lets effects on these clients be missing, or stay after a failure. */
    Explorer optionalEffects(Class<?>... clients);

    Explorer optionalEffects(String name, String... more);

    /** Lets an effect on one of these clients stand for the same on another, and makes one on each a duplicate. */
    Explorer interchangeable(Class<?>... clients);

    Explorer interchangeable(String name, String... more);

    /**
     * Lets these differ from the fault-free run, or go unseen: a table or resource ({@code attempt_log}), a request
     * ({@code POST /alerts}), one field ({@code jobs.attempts}), or a whole target.
     */
    Explorer allowing(String... places);

    /** Declares a compensation: {@code undoing("POST /refunds", "POST /charges")}, {@code undoing("INSERT credits", "INSERT debits")}. */
    Explorer undoing(String operation, String undone);

    /** Treats operations such as {@code POST /search} as reads. */
    Explorer readOnly(String... operations);

    /** Leaves out kinds of finding, such as {@code unsafe_retry}. */
    Explorer ignoring(String... kinds);

    /** Runs before each trial, once the sandboxes are empty. */
    Explorer beforeEach(Runnable setUp);

    /** Runs after {@link #beforeEach}, and before each run with a fresh id: make the records that belong to that id here. */
    Explorer given(Consumer<Trial> seed);

    /** Runs when each trial has settled. What it throws is a finding. */
    Explorer check(String name, Consumer<Trial> check);

    /** Adds another caller, with the same {@code trial.id()}. Each of the two runs while the other is held at each of its calls. */
    Explorer alongside(String name, Operation other);

    /**
     * Adds a webhook: a call back from this client's dependency, for each of its effects. It comes at any time after the commit,
     * at least once, and again until it succeeds.
     */
    Explorer onEffect(Class<?> client, Callback webhook);

    /** As {@link #onEffect(Class, Callback)}, by the target's name. */
    Explorer onEffect(String name, Callback webhook);

    /** Tries every reachable plan of the default menu, also those that can show nothing new. */
    Explorer exhaustive();

    /** Takes one share of the plans. Shards may be numbered from 0 or from 1. */
    Explorer shard(int index, int count);

    /** Tries one plan, as a finding gives it. */
    Explorer only(String plan);

    /** Settles, and measures {@code Retry-After}, on this clock instead of the wall's. */
    Explorer clock(LogicalClock clock);

    /** Runs the operation once with no fault, and then once per plan. It returns what its caller was told. */
    Exploration explore(Operation operation);

    /** Tells the application of an effect, as the dependency would, and returns what the application answered. */
    @FunctionalInterface
    interface Callback {
        Claim run(Trial trial, Effect effect) throws Exception;
    }

    /** The happy path. */
    @FunctionalInterface
    interface Operation {
        Claim run(Trial trial) throws Exception;
    }
}
