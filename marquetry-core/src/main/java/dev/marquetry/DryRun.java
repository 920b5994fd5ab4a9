package dev.marquetry;

import dev.marquetry.internal.job.PlanReport;
import java.util.Collections;
import java.util.List;

/** What a job would read, need and delete. Immutable. */
public final class DryRun {
    private final PlanReport report;

    DryRun(PlanReport report) {
        this.report = report;
    }

    /** How many files the job would read. */
    public long inputFiles() {
        return report.inputFiles();
    }

    /** The size of those files. */
    public long inputBytes() {
        return report.inputBytes();
    }

    /** The rows of those files, before any filter. */
    public long rows() {
        return report.rows();
    }

    /** About how much disk the output needs while the old data is still there: what the chosen columns take now. */
    public long outputBytes() {
        return report.outputBytes();
    }

    /** About how much more disk the spills need. */
    public long spillBytes() {
        return report.spillBytes();
    }

    /** The keys of the folders that the job would write, outermost first. */
    public List<String> partitionKeys() {
        return Collections.unmodifiableList(report.partitionKeys());
    }

    /** The files that the job would delete or overwrite. */
    public List<String> filesToDelete() {
        return Collections.unmodifiableList(report.filesToDelete());
    }

    /** The input files that the job would not read: filtered out by their folder, or already right. */
    public List<String> filesLeftAlone() {
        return Collections.unmodifiableList(report.filesLeftAlone());
    }

    /** What the user should be told, such as a footer key that would be dropped. */
    public List<String> notes() {
        return Collections.unmodifiableList(report.notes());
    }
}
