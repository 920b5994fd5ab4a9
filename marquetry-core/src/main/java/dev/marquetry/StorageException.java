package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** Storage failed, refused, or changed under the job. The cause is the I/O error, where there was one. */
public final class StorageException extends MarquetryException {
    /** For callers that store a result themselves, and report its faults as a job would. */
    public StorageException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
