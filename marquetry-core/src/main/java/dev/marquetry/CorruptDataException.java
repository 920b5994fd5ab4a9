package dev.marquetry;

import org.jspecify.annotations.Nullable;

/** An input is not Parquet, is cut short, or fails a checksum. Trying again will not help. */
public final class CorruptDataException extends MarquetryException {
    CorruptDataException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
