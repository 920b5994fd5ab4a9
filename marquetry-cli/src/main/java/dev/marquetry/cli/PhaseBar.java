package dev.marquetry.cli;

import dev.marquetry.Phase;
import java.time.Duration;
import java.util.Optional;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** The bar of one phase, with its rate and the time left. The library redraws it from a thread of its own. */
final class PhaseBar {
    private static final int REDRAW_MILLIS = 200;

    private final Console console;
    private final long phaseStart;
    private final String noun;
    private final ProgressBar bar;
    private boolean closed;

    /** Starts to draw a phase that began when {@link System#nanoTime} was {@code phaseStart}. */
    PhaseBar(Console console, Phase phase, long done, long total, long phaseStart) {
        this.console = console;
        this.phaseStart = phaseStart;
        noun = phase == Phase.OPEN ? " files" : " rows";
        long scale = total >= 10_000_000 ? 1_000_000 : total >= 100_000 ? 1000 : 1;
        bar = ProgressBar.builder()
                .setTaskName(phase.toString())
                .setInitialMax(total)
                .startsFrom(done, elapsed())
                .setUnit(scale == 1 ? "" : scale == 1000 ? "k" : "M", scale)
                .setEtaFunction(state -> timeLeft(state.getCurrent(), total))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                // Writing in the last column would wrap the line on some terminals.
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, console.terminalColumns() - 1))
                .build();
    }

    /** The library's own rate and estimate count whole seconds, and only from when the bar appeared. */
    void stepTo(long done) {
        long rate = (long) (done * 1000.0 / Math.max(1, elapsed().toMillis()));
        bar.setExtraMessage(Text.number(rate) + noun + "/s").stepTo(done);
    }

    void close() {
        bar.close();
        synchronized (this) {
            closed = true;
            console.clearStatus();
        }
    }

    private Optional<Duration> timeLeft(long done, long total) {
        return done == 0
                ? Optional.empty()
                : Optional.of(elapsed().multipliedBy(total - done).dividedBy(done));
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - phaseStart);
    }

    private synchronized void draw(String line) {
        if (!closed) {
            console.status(line);
        }
    }
}
