package dev.marquetry.internal.output;

/**
 * A whole file of an output.
 *
 * @param partitionPath its {@code key=value} folders below the output, escaped
 */
public record FinishedFile(String location, String partitionPath, long rows, long bytes) {}
