package dev.marquetry.internal.task;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How many tasks share some rows, and where each starts. Tasks are few and even, so that their files are large. */
public final class Division {
    /** Beyond this tasks grow and spill, because a shuffle has a block for each pair of a sender and a receiver. */
    private static final int MOST_TASKS = 16 * 1024;

    /** To keep a slot busy, a task may be this many times smaller than was asked for. */
    private static final int SHRINKING = 8;

    /** A group this much over a task's share still stays whole. */
    private static final double TOLERANCE = 1.25;

    private Division() {}

    /** Where a task starts: after {@code row} rows of a group. */
    public record Start(int group, long row) {}

    /** The tasks for some bytes: whole rounds of the slots, unless that would make them tiny. */
    public static int tasks(double bytes, long taskBytes, int slots) {
        double needed = Math.ceil(bytes / taskBytes);
        double rounded = Math.ceil(needed / slots) * slots;
        return (int) Math.max(1, Math.min(MOST_TASKS, Math.min(rounded, SHRINKING * bytes / taskBytes)));
    }

    /**
     * The starts of all tasks but the first, for consecutive groups of rows such as partitions. Small groups share a
     * task and are never divided, and a large one is divided evenly. So there are only about as many as are wanted.
     */
    public static List<Start> starts(long[] groups, int wanted) {
        double share = Math.max(1, (double) Arrays.stream(groups).sum() / wanted);
        List<Start> starts = new ArrayList<>();
        double taken = 0;
        for (int group = 0; group < groups.length; group++) {
            long rows = groups[group];
            if (rows > 0 && taken > 0 && taken + rows / 2.0 > share) {
                starts.add(new Start(group, 0));
                taken = 0;
            }
            long parts = rows <= TOLERANCE * share ? 1 : Math.max(2, Math.round(rows / share));
            for (long part = 1; part < parts; part++) {
                starts.add(new Start(group, (long) ((double) rows * part / parts)));
            }
            taken = parts == 1 ? taken + rows : (double) rows / parts;
        }
        return starts;
    }
}
