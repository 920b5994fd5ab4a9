package dev.marquetry;

import dev.marquetry.internal.job.RewriteReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What a job wrote, and what that took. Immutable. */
public final class Result {
    private final RewriteReport report;
    private final List<WrittenFile> files;
    private final Map<Phase, Duration> phaseTimes;

    Result(RewriteReport report, Map<Phase, Duration> phaseTimes) {
        List<WrittenFile> written = new ArrayList<>();
        for (RewriteReport.File file : report.files()) {
            written.add(new WrittenFile(file));
        }
        this.report = report;
        this.files = Collections.unmodifiableList(written);
        this.phaseTimes = phaseTimes;
    }

    /** How many files the input has. */
    public long inputFiles() {
        return report.inputFiles();
    }

    /** The size of the input's files. */
    public long inputBytes() {
        return report.inputBytes();
    }

    /** The rows that were written. */
    public long rows() {
        return report.rows();
    }

    /** The row groups that were written. */
    public long rowGroups() {
        return report.rowGroups();
    }

    /** The size of the files that were written. */
    public long bytes() {
        long bytes = 0;
        for (WrittenFile file : files) {
            bytes += file.bytes();
        }
        return bytes;
    }

    /** The files that were written, in row order. */
    public List<WrittenFile> files() {
        return files;
    }

    /** What went to temporary files because it did not fit in memory. */
    public long bytesSpilled() {
        return report.bytesSpilled();
    }

    /** What the user should be told, such as a footer key that had to be dropped. */
    public List<String> notes() {
        return Collections.unmodifiableList(report.notes());
    }

    /** The sizes that the engine chose, by name. They are for diagnosis: the names may change in any release. */
    public Map<String, Long> limits() {
        return Collections.unmodifiableMap(report.limits());
    }

    /** The wall time of each phase that ran, in the order they began. */
    public Map<Phase, Duration> phaseTimes() {
        return phaseTimes;
    }

    /** The wall time of the whole job. */
    public Duration elapsed() {
        Duration elapsed = Duration.ZERO;
        for (Duration time : phaseTimes.values()) {
            elapsed = elapsed.plus(time);
        }
        return elapsed;
    }

    @Override
    public String toString() {
        return "Result[rows=" + rows() + ", files=" + files.size() + ", bytes=" + bytes() + "]";
    }
}
