package dev.marquetry.hadoop.internal;

import java.io.IOException;

/** A lock that runs out once its process stops renewing it, and so can be lost by a process that only stalled. */
interface Lease {
    /** Whether no other job can have taken the lock. */
    boolean isHeld() throws IOException;

    /** Removes the lock's file, unless that is now another job's. */
    void release() throws IOException;
}
