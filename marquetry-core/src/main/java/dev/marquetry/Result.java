package dev.marquetry;

import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.output.FinishedFile;
import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a job wrote, and what that took. Immutable. */
public final class Result {
    private final RewriteReport report;

    private final Map<Phase, Duration> phaseTimes;

    Result(RewriteReport report, Map<Phase, Duration> phaseTimes) {
        this.report = report;
        this.phaseTimes = phaseTimes;
    }

    /** How many files were read. */
    public long inputFiles() {
        return report.inputFiles();
    }

    /** The size of those files. */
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
        for (FinishedFile file : report.files()) {
            bytes += file.bytes();
        }
        return bytes;
    }

    /** The files that were written, by partition and then in row order. */
    public List<WrittenFile> files() {
        return new AbstractList<>() {
            @Override
            public WrittenFile get(int index) {
                return new WrittenFile(report.files().get(index));
            }

            @Override
            public int size() {
                return report.files().size();
            }
        };
    }

    /** The partitions that gained or lost rows, by path. An output without partition keys counts as one. */
    public List<ChangedPartition> partitions() {
        Map<String, ChangedPartition> changed = new HashMap<>();
        for (FinishedFile file : report.files()) {
            add(changed, new ChangedPartition(file.partitionPath(), file.rows(), 0));
        }
        report.rowsRemoved().forEach((path, rows) -> add(changed, new ChangedPartition(path, 0, rows)));
        List<ChangedPartition> byPath = new ArrayList<>(changed.values());
        byPath.sort(Comparator.comparing(ChangedPartition::path));
        return Collections.unmodifiableList(byPath);
    }

    /** A partition that has several spellings keeps the first. */
    private static void add(Map<String, ChangedPartition> changed, ChangedPartition more) {
        changed.merge(
                HiveNames.identity(more.path()),
                more,
                (sum, next) -> new ChangedPartition(
                        sum.path(), sum.rowsWritten() + next.rowsWritten(), sum.rowsRemoved() + next.rowsRemoved()));
    }

    /** How many of the row groups were copied as bytes. */
    public long rowGroupsCopied() {
        return report.rowGroupsCopied();
    }

    /** How many files the output replaced. */
    public long filesRemoved() {
        return report.filesRemoved();
    }

    /** How many input files were not read: filtered out by their folder, or already right for a compaction in place. */
    public long filesLeftAlone() {
        return report.filesLeftAlone();
    }

    /** How many times an output file was opened, the first time or again after a {@linkplain #forcedCloses forced close}. */
    public long filesOpened() {
        return report.filesOpened();
    }

    /** How many times an unfinished file was closed to stay under {@link Job#maxOpenFiles}. */
    public long forcedCloses() {
        return report.forcedCloses();
    }

    /** The size of the row groups that could be written only once the input had ended. */
    public long bytesFlushedAtEnd() {
        return report.bytesFlushedAtEnd();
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
        return "Result[rows=" + rows() + ", files=" + report.files().size() + ", bytes=" + bytes() + "]";
    }
}
