package dev.aftermath.search;

import dev.aftermath.trial.Activity;
import java.time.Duration;
import java.util.Set;

/** The activity of an application that does all its work on its caller's thread. */
public class Threadless implements Activity {
    @Override
    public boolean isComputing(boolean readingToo) {
        return false;
    }

    @Override
    public boolean isWorking(String trialId, Set<Thread> asleep) {
        return false;
    }

    @Override
    public void forgetWork() {}

    @Override
    public boolean drainEventLoops() {
        return true;
    }

    @Override
    public void setDateAhead(Duration time) {}

    @Override
    public void ageJobs(Duration time) {}

    @Override
    public void pinDate() {}
}
