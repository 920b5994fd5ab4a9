package dev.marquetry.internal.output;

import dev.marquetry.internal.storage.OutputFile;

/** Where an output's files are made. Thread-safe. */
public interface Destination {
    /** Starts a partition's file; {@code number} counts that partition's files from 0. */
    File create(int partition, int number);

    /** A file that is being written. */
    interface File {
        OutputFile output();

        /** Says that the file is whole. */
        void finish(long rows);
    }
}
