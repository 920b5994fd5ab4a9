package dev.marquetry.cli;

import dev.marquetry.Phase;
import dev.marquetry.ProgressListener;
import org.jspecify.annotations.Nullable;

/** Shows a job's progress on the terminal, one bar a phase. A job that ends quickly never loads the bar. */
final class Progress implements ProgressListener, AutoCloseable {
    private static final long DELAY_NANOS = 400_000_000;

    private final Console console;
    private final long start = System.nanoTime();
    private long phaseStart = start;
    private @Nullable PhaseBar bar;

    Progress(Console console) {
        this.console = console;
    }

    @Override
    public synchronized void update(Phase phase, long done, long total) {
        long now = System.nanoTime();
        if (done == 0) {
            close();
            phaseStart = now;
        }
        if (bar != null) {
            bar.stepTo(done);
        } else if (total > 0 && now - start >= DELAY_NANOS) {
            bar = new PhaseBar(console, phase, done, total, phaseStart);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
