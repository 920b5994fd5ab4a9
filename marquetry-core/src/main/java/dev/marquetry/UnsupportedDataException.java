package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** An input is valid, but uses a feature or passes a limit that Marquetry refuses, such as encryption. */
public final class UnsupportedDataException extends MarquetryException {
    UnsupportedDataException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
