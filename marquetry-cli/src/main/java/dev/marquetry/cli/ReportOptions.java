package dev.marquetry.cli;

import dev.marquetry.Job;
import java.util.function.Function;

/** The options that choose how a command reports. */
final class ReportOptions {
    private final Option json;
    private final Option quiet;

    ReportOptions(Syntax syntax) {
        json = syntax.flag("Print the result on standard output as JSON.", "--json");
        quiet = syntax.flag("Show no progress and no summary.", "-q", "--quiet");
    }

    boolean wantsJson() {
        return json.isSet();
    }

    boolean isQuiet() {
        return quiet.isSet();
    }

    /** Runs a job, under a progress bar if there is a terminal to show it. */
    <T> T withProgress(Console console, Job job, Function<Job, T> run) {
        if (isQuiet() || console.terminalColumns() == 0) {
            return run.apply(job);
        }
        try (Progress progress = new Progress(console)) {
            return run.apply(job.progress(progress));
        }
    }
}
