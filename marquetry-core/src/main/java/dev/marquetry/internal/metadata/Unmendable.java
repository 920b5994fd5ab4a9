package dev.marquetry.internal.metadata;

/** A key cannot be made true of the output. It is dropped with a note, and the job goes on. */
final class Unmendable extends RuntimeException {
    Unmendable(String reason) {
        super(reason);
    }

    Unmendable(String reason, Exception cause) {
        super(reason, cause);
    }
}
