package dev.marquetry.internal.parquet.footer;

import org.jspecify.annotations.Nullable;

/**
 * What the page indexes say of one written data page. Counts are -1 when unknown.
 *
 * @param size the stored bytes, header included
 * @param nullPage whether the page has no value but null, and so no bounds
 */
@SuppressWarnings("ArrayRecordComponent") // Only written out, never compared.
public record PageSummary(
        int size,
        int rowCount,
        boolean nullPage,
        long nullCount,
        long nanCount,
        byte @Nullable [] min,
        byte @Nullable [] max) {}
