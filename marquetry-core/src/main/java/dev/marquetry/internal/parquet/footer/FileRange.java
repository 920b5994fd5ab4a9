package dev.marquetry.internal.parquet.footer;

/** A run of bytes in a file. The length is -1 where the file does not state it. */
public record FileRange(long offset, int length) {}
