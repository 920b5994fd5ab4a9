package dev.marquetry.internal.source;

/**
 * Estimates of a column's size, from which a job plans its memory. They may be wrong; the budget still holds.
 *
 * @param entries its level entries, nulls included
 * @param decodedBytes its values in memory: PLAIN, or two bytes each where a small dictionary covers them
 * @param storedBytes its chunks on disk
 * @param largestChunk the most bytes that one chunk has before compression, which bounds a page
 */
public record ColumnWeight(long entries, long decodedBytes, long storedBytes, long largestChunk) {}
