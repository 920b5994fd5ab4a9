package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** The request is wrong: an unknown column, an impossible option, an output that exists. */
public final class UsageException extends MarquetryException {
    /** Refuses a request, with a message that says what to ask for instead. */
    public UsageException(String message) {
        this(message, null);
    }

    UsageException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
