package dev.marquetry.internal.order;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.schema.SortOrder;

/** One key of an ordering: a column that does not repeat, how its values order, and in which direction. */
public record Key(int column, SortOrder order, boolean descending, boolean nullsFirst) {
    public static Key ascending(int column, SortOrder order) {
        return new Key(column, order, false, false);
    }

    /** Compares a row of one vector with a row of another, exactly as {@link RowSorter} would. */
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        int leftValue = left.valueStart(leftRow);
        int rightValue = right.valueStart(rightRow);
        boolean leftNull = left.valueStart(leftRow + 1) == leftValue;
        boolean rightNull = right.valueStart(rightRow + 1) == rightValue;
        if (leftNull || rightNull) {
            return nullsFirst ? Boolean.compare(rightNull, leftNull) : Boolean.compare(leftNull, rightNull);
        }
        int ascending = left.shape().binary()
                ? BinaryWords.compare(order, left.binaries(), leftValue, right.binaries(), rightValue)
                : Long.compare(
                        NumberWords.of(order, left.integers().get(leftValue)),
                        NumberWords.of(order, right.integers().get(rightValue)));
        return descending ? -ascending : ascending;
    }
}
