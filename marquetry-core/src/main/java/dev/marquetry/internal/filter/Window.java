package dev.marquetry.internal.filter;

import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Vector;

/**
 * How many rows to decode at a time when only some will be kept. It starts small and follows the sizes that it sees, so
 * that narrow values stay in cache and wide ones within the budget.
 */
public final class Window {
    public static final int MOST_ROWS = 8192;

    private static final int FIRST_ROWS = 16;
    private static final int GROWTH = 4;
    private static final int WANTED_BYTES = 256 << 10;

    private int rows = FIRST_ROWS;

    public int rows() {
        return rows;
    }

    /** Takes note of rows that were decoded. */
    public void fit(Vector decoded) {
        long bytes = decoded.valueCount() > 0 && decoded.values() instanceof Binaries values
                ? values.start(values.size())
                : 0;
        long fitting = (long) WANTED_BYTES * decoded.rows() / (bytes + (long) decoded.entries() * Integer.BYTES);
        rows = (int) Math.max(1, Math.min(fitting, Math.min(MOST_ROWS, rows * GROWTH)));
    }
}
