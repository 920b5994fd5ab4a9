package dev.marquetry.arrow.internal.ipc;

/** The slots of one array in a record batch, and how many of them are null. */
public record Node(long length, long nulls) {}
