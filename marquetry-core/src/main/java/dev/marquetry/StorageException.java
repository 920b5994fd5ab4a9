package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** Storage failed, refused, or changed under the job. The cause is the I/O error, where there was one. */
public final class StorageException extends MarquetryException {
    StorageException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
