package dev.marquetry.internal.filter;

/** Consecutive rows of a row group, counted from its start, and what is left to test of them. */
public record Stretch(long first, long rows, Condition condition) {}
