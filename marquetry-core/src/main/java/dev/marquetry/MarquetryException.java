package dev.marquetry;

import dev.marquetry.internal.failure.Failure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Why a job was refused or stopped. The subclass tells who can mend it. The message is one sentence for the user, with
 * the file and column where they are known, and a remedy. It may quote names from the data, control characters and all.
 */
public abstract sealed class MarquetryException extends RuntimeException
        permits UsageException,
                CorruptDataException,
                UnsupportedDataException,
                StorageException,
                InsufficientMemoryException,
                CancelledException {
    MarquetryException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Calls internal code. Every such call that can fail goes through here. */
    static <T> T translating(Supplier<T> call) {
        try {
            return call.get();
        } catch (Failure failure) {
            MarquetryException translated = translate(failure);
            translated.setStackTrace(failure.getStackTrace());
            for (Throwable suppressed : failure.getSuppressed()) {
                translated.addSuppressed(suppressed);
            }
            throw translated;
        }
    }

    private static MarquetryException translate(Failure failure) {
        String message = failure.getMessage();
        Throwable cause = failure.getCause();
        return switch (failure.kind()) {
            case USAGE -> new UsageException(message, cause);
            case CORRUPT -> new CorruptDataException(message, cause);
            case UNSUPPORTED -> new UnsupportedDataException(message, cause);
            case STORAGE -> new StorageException(message, cause);
            case MEMORY -> new InsufficientMemoryException(message, cause);
            case CANCELLED -> new CancelledException(message, cause);
        };
    }
}
