package dev.marquetry.internal.output;

/** Where the files of an output are begun. */
public interface FileCreator {
    /** Starts a partition's file; {@code number} counts that partition's files from 0. Thread-safe. */
    Destination.File create(int partition, int number);
}
