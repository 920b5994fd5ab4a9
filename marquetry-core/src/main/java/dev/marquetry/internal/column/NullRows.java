package dev.marquetry.internal.column;

/** Turns a number for each value into a number for each row, in a column that does not repeat. */
public final class NullRows {
    private NullRows() {}

    /** Moves the numbers of some rows' values, which start {@code batch}, to their rows, and fills the null rows. */
    public static void fill(Vector vector, int firstRow, int rows, long[] batch, long forNull) {
        int[] starts = vector.valueStarts();
        if (starts == null) {
            return;
        }
        int first = starts[firstRow];
        for (int i = rows - 1; i >= 0; i--) {
            int value = starts[firstRow + i];
            long present = (long) value - starts[firstRow + i + 1];
            batch[i] = (batch[value - first] & present) | (forNull & ~present);
        }
    }
}
