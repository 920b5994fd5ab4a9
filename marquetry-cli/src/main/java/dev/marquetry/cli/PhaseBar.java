package dev.marquetry.cli;

import dev.marquetry.Phase;
import java.text.DecimalFormat;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** The bar of one phase, with its rate and the time left. The library redraws it from a thread of its own. */
final class PhaseBar {
    private static final int REDRAW_MILLIS = 200;

    private final Console console;
    private final ProgressBar bar;
    private boolean closed;

    PhaseBar(Console console, Phase phase, long done, long total, Duration elapsed) {
        this.console = console;
        long scale = total >= 10_000_000 ? 1_000_000 : total >= 100_000 ? 1000 : 1;
        String unit = (scale == 1 ? "" : scale == 1000 ? "k" : "M") + (phase == Phase.OPEN ? " files" : " rows");
        bar = ProgressBar.builder()
                .setTaskName(phase.toString())
                .setInitialMax(total)
                .startsFrom(done, elapsed)
                .setUnit(unit, scale)
                .showSpeed(new DecimalFormat("0.0"))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                // Writing in the last column would wrap the line on some terminals.
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, console.terminalColumns() - 1))
                .build();
    }

    void stepTo(long done) {
        bar.stepTo(done);
    }

    void close() {
        bar.close();
        synchronized (this) {
            closed = true;
            console.clearStatus();
        }
    }

    private synchronized void draw(String line) {
        if (!closed) {
            console.status(line);
        }
    }
}
