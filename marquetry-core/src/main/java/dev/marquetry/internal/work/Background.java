package dev.marquetry.internal.work;

/** A job that runs while its caller does something else. Its thread is a daemon, and so are those that it starts. */
public final class Background {
    private final Thread thread;

    public Background(String name, Runnable job) {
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

    /** Cancels the job if it still runs, and waits until it has cleaned up, whatever interrupts the caller. */
    public void stop() {
        thread.interrupt();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
