package dev.marquetry.internal.scan;

/**
 * What a reader does with batches, as far as that takes memory which the footers do not show.
 *
 * @param coded whether bytes may come as codes. A reader that would expand those does so outside the budget
 * @param addedBytes what the reader adds to each row, even to one of nulls
 */
public record BatchForm(boolean coded, long addedBytes) {
    /** For a reader that takes batches as they are. */
    public static final BatchForm AS_STORED = new BatchForm(true, 0);
}
