package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** Some piece of the data does not fit in {@link Job#memory}, even alone. The message says how much it needs. */
public final class InsufficientMemoryException extends MarquetryException {
    InsufficientMemoryException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
