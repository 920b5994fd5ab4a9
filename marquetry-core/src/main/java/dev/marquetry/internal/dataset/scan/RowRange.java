package dev.marquetry.internal.dataset.scan;

/** Consecutive rows of one row group, counted from its start. */
record RowRange(int rowGroup, long first, long rows) {}
