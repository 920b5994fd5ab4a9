package dev.marquetry.internal.work;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.storage.Overlap;

/** A job that runs while its caller does something else. Its thread is a daemon, and so are those that it starts. */
public final class Background {
    private final Thread thread;
    private final Meter meter;

    /** {@code meter} is the job's own. */
    public Background(String name, Meter meter, Runnable job) {
        this.meter = meter;
        this.thread = new Thread(job, name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Waits until the job ends by itself. */
    public void await() throws InterruptedException {
        thread.join();
    }

    /** Refuses a call that may wait for the job, if it comes from the job's own listener. */
    public void refuseListener(String call) {
        if (meter.isReporting()) {
            throw Failure.usage("a progress listener cannot call " + call + ", as its job waits for it; call that"
                    + " from another thread, or cancel by throwing");
        }
    }

    /**
     * Cancels the job if it still runs, and waits until it has cleaned up, whatever interrupts the caller. The job's own
     * listener does not wait.
     */
    public void stop() {
        thread.interrupt();
        if (!meter.isReporting()) {
            Overlap.join(thread);
        }
    }
}
