package dev.marquetry.internal.output;

/** The most rows, and bytes on disk, of one file; {@code Long.MAX_VALUE} for no limit. */
public record FileLimits(long rows, long bytes) {}
