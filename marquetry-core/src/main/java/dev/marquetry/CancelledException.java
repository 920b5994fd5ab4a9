package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** The calling thread was interrupted. The job has cleaned up, and the thread's interrupt status is still set. */
public final class CancelledException extends MarquetryException {
    CancelledException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
