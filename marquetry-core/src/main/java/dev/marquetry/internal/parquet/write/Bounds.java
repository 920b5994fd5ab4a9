package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import org.jspecify.annotations.Nullable;

/** Turns the extremes that an encoder found into the bounds that a file stores. */
sealed interface Bounds permits NumberBounds, BinaryBounds {
    /** Whether a column gets bounds at all. Those of INT96 need a column order that some readers reject. */
    static boolean exist(Column column) {
        return column.order() != SortOrder.UNDEFINED && column.order() != SortOrder.INT96;
    }

    int compare(long left, long right);

    /** Compares two bounds, given both as extremes and as stored. */
    int compareStored(long left, byte[] leftBytes, long right, byte[] rightBytes);

    /** Whether a value is stored whole where {@code limit} bytes are wanted. */
    boolean isExact(long extreme, int limit);

    /** A bound at or below a value, shortened to about {@code limit} bytes; null if there is none of a sane size. */
    byte @Nullable [] lower(long extreme, int limit);

    /** A bound at or above a value, likewise. */
    byte @Nullable [] upper(long extreme, int limit);
}
