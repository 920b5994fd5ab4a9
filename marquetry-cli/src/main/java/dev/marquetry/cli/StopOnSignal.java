package dev.marquetry.cli;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C, SIGTERM and SIGHUP into an interrupt of the command, and holds the JVM until the command has cleaned up.
 * The process ends with the command's own status, so a job that had already published its output still succeeds.
 */
final class StopOnSignal extends Thread {
    /** Past this, the command is stuck in a call that cannot be interrupted. Ending it there is as safe as a kill. */
    private static final int PATIENCE_SECONDS = 20;

    private final Thread command = Thread.currentThread();
    private final BlockingQueue<ExitStatus> outcome = new ArrayBlockingQueue<>(1);
    private final Console console;

    private StopOnSignal(Console console) {
        super("marquetry-signal");
        this.console = console;
    }

    /** Guards the calling thread. */
    static StopOnSignal install(Console console) {
        StopOnSignal hook = new StopOnSignal(console);
        Runtime.getRuntime().addShutdownHook(hook);
        return hook;
    }

    /** Ends the process, whether or not a signal has begun to. */
    void exit(ExitStatus status) {
        if (remove(status)) {
            System.exit(status.code());
        }
    }

    /** Ends the guard. Returns false if a signal has come, which now ends the process with this status. */
    boolean remove(ExitStatus status) {
        try {
            Runtime.getRuntime().removeShutdownHook(this);
            return true;
        } catch (IllegalStateException shuttingDown) {
            outcome.add(status);
            return false;
        }
    }

    @Override
    public void run() {
        command.interrupt();
        Runtime.getRuntime().halt(awaitCommand().code());
    }

    private ExitStatus awaitCommand() {
        try {
            ExitStatus status = outcome.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (status != null) {
                return status;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        console.error(Invocation.INTERRUPTED + ", but the job did not stop; the next job there clears what it left");
        return ExitStatus.FAILED;
    }
}
