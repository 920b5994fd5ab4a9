package dev.marquetry.internal.source;

import dev.marquetry.internal.schema.Schema;

/** Rows that arrive, in portions. How many will follow, and what they will weigh, is not known. */
public interface Feed {
    Schema schema();

    /** Waits for the next portion. The last one may have no rows. */
    Portion next();

    /** Consecutive rows, which can be read any number of times until they are closed. */
    interface Portion extends Source, AutoCloseable {
        boolean isLast();

        @Override
        void close();
    }
}
