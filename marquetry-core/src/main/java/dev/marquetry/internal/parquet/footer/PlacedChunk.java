package dev.marquetry.internal.parquet.footer;

import org.jspecify.annotations.Nullable;

/**
 * A chunk with its place in a file. {@code offset} and the Bloom filter count from the start of the file; each index
 * counts from the start of the section that holds its kind, whose own position is not known yet.
 */
public record PlacedChunk(
        WrittenChunk chunk,
        long offset,
        @Nullable FileRange bloomFilter,
        @Nullable FileRange columnIndex,
        FileRange offsetIndex) {}
