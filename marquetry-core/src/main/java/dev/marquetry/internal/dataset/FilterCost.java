package dev.marquetry.internal.dataset;

/**
 * What a filter must read after skipping by metadata, beside what there is.
 *
 * @param read the files and row groups that may hold a match, and those of their rows that page indexes leave
 * @param total every input, those that folders rule out too
 */
public record FilterCost(Amount read, Amount total) {
    static final FilterCost NONE = new FilterCost(Amount.NONE, Amount.NONE);

    FilterCost plus(FilterCost other) {
        return new FilterCost(read.plus(other.read), total.plus(other.total));
    }

    /** {@code bytes} are those of the row groups' chunks on disk, in all columns. */
    public record Amount(long files, long rowGroups, long rows, long bytes) {
        static final Amount NONE = new Amount(0, 0, 0, 0);

        Amount plus(Amount other) {
            return new Amount(files + other.files, rowGroups + other.rowGroups, rows + other.rows, bytes + other.bytes);
        }
    }
}
