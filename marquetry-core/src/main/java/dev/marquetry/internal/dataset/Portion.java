package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.ListedFile;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.task.Division;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Consecutive rows of a dataset that one task of a cluster reads, before any filter. */
public record Portion(List<Extent> extents) {
    public static final Portion NOTHING = new Portion(List.of());

    /** The most portions of a task that reads only a few of their columns. */
    public static final int PER_LIGHT_TASK = 8;

    /** Opening this many files costs about as much as writing a task's rows. */
    private static final int FILES_PER_TASK = 4096;

    /** A cut moves by at most this part of a portion to fall between row groups, so that no page is decoded twice. */
    private static final int SLACK_PART = 4;

    /** The rows of a file from {@code firstRow} up to the last of its summary's ends. */
    record Extent(ListedFile file, FileSummary summary, long firstRow) {
        static Extent of(DataFile whole) {
            return new Extent(whole.listed(), whole.summary(), 0);
        }
    }

    /** Portions of a dataset in its own order, for work that writes no files. There is at least one. */
    public static List<Portion> of(Dataset dataset, Scheduler scheduler) {
        double bytes = dataset.decodedBytes() + (double) scheduler.taskBytes() * dataset.fileCount() / FILES_PER_TASK;
        // Half of what a task writes, since a shuffle can divide rows of equal keys only between portions.
        return of(List.of(dataset.files()), Division.tasks(bytes, scheduler.taskBytes() / 2 + 1, scheduler.slots()));
    }

    /** About {@code wanted} portions of consecutive groups of files. Only a large group is divided. */
    public static List<Portion> of(List<List<DataFile>> groups, int wanted) {
        long[] rows = rowsOf(groups);
        long slack = Arrays.stream(rows).sum() / wanted / SLACK_PART;
        Deque<Division.Start> starts = new ArrayDeque<>(Division.starts(rows, wanted));
        List<Portion> portions = new ArrayList<>();
        List<Extent> extents = new ArrayList<>();
        for (int group = 0; group < groups.size(); group++) {
            long before = 0;
            for (DataFile file : groups.get(group)) {
                long first = 0;
                while (!starts.isEmpty()
                        && starts.getFirst().group() == group
                        && starts.getFirst().row() < before + file.rows()) {
                    long cut = nearestEnd(file, starts.removeFirst().row() - before, slack);
                    if (cut > first) {
                        extents.add(extent(file, first, cut));
                        first = cut;
                    }
                    if (!extents.isEmpty()) {
                        portions.add(new Portion(extents));
                        extents = new ArrayList<>();
                    }
                }
                if (first < file.rows()) {
                    extents.add(extent(file, first, file.rows()));
                }
                before += file.rows();
            }
        }
        if (!extents.isEmpty() || portions.isEmpty()) {
            portions.add(new Portion(extents));
        }
        return portions;
    }

    /** Whether {@link #of(List, int)} would put the rows of one group in several portions. */
    public static boolean divides(List<List<DataFile>> groups, int wanted) {
        return Division.starts(rowsOf(groups), wanted).stream().anyMatch(start -> start.row() > 0);
    }

    private static long[] rowsOf(List<List<DataFile>> groups) {
        return groups.stream()
                .mapToLong(files -> files.stream().mapToLong(DataFile::rows).sum())
                .toArray();
    }

    private static long nearestEnd(DataFile file, long row, long slack) {
        long[] ends = file.summary().ends();
        int next = firstAbove(ends, row);
        long below = next == 0 ? 0 : ends[next - 1];
        long nearest = row - below <= ends[next] - row ? below : ends[next];
        return Math.abs(nearest - row) <= slack ? nearest : row;
    }

    private static Extent extent(DataFile file, long first, long end) {
        FileSummary whole = file.summary();
        long[] ends = Arrays.copyOfRange(
                whole.ends(), firstAbove(whole.ends(), first), firstAbove(whole.ends(), end - 1) + 1);
        ends[ends.length - 1] = end;
        return new Extent(
                file.listed(), new FileSummary(whole.schema(), whole.rowGroups(), ends, whole.footerBytes()), first);
    }

    private static int firstAbove(long[] ascending, long row) {
        int found = Arrays.binarySearch(ascending, row);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public long rows() {
        return extents.stream()
                .mapToLong(extent -> extent.summary.rows() - extent.firstRow)
                .sum();
    }
}
