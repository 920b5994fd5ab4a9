package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.filter.RowMask;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one row group from {@code first} on, counted from its start.
 *
 * @param mask which they are; null if they are consecutive
 */
record RowRange(
        int rowGroup, long first, long rows, @Nullable RowMask mask) {}
