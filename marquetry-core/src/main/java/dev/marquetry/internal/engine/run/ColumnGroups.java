package dev.marquetry.internal.engine.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Columns in groups. A group is one task and one tape, so a wide table has neither thousands of tasks nor of tapes. */
public final class ColumnGroups {
    private final List<int[]> groups;
    private final int[] groupOf;
    private final int[] placeOf;

    private ColumnGroups(List<int[]> groups, int columnCount) {
        this.groups = groups;
        this.groupOf = new int[columnCount];
        this.placeOf = new int[columnCount];
        for (int group = 0; group < groups.size(); group++) {
            for (int place = 0; place < groups.get(group).length; place++) {
                groupOf[groups.get(group)[place]] = group;
                placeOf[groups.get(group)[place]] = place;
            }
        }
    }

    /**
     * Makes {@code first} group 0, even if it is empty. The others follow in groups of about {@code groupWeight},
     * heaviest first, so that no long task starts last.
     */
    public static ColumnGroups of(int[] first, int[] others, double[] weights, double groupWeight) {
        List<int[]> groups = new ArrayList<>();
        for (int start = 0, end; start < others.length; start = end) {
            double weight = weights[others[start]];
            for (end = start + 1; end < others.length && weight + weights[others[end]] <= groupWeight; end++) {
                weight += weights[others[end]];
            }
            groups.add(Arrays.copyOfRange(others, start, end));
        }
        groups.sort(Comparator.comparingDouble(group -> -weigh(group, weights)));
        groups.add(0, first);
        return new ColumnGroups(groups, weights.length);
    }

    public static double weigh(int[] columns, double[] weights) {
        double weight = 0;
        for (int column : columns) {
            weight += weights[column];
        }
        return weight;
    }

    public int count() {
        return groups.size();
    }

    public int[] columns(int group) {
        return groups.get(group);
    }

    int groupOf(int column) {
        return groupOf[column];
    }

    int placeOf(int column) {
        return placeOf[column];
    }
}
