package dev.marquetry.internal.storage;

/** An open file that is read by ranges. Thread-safe. Faults are thrown as storage failures. */
public interface InputFile extends AutoCloseable {
    long length();

    /** Whether a read at a new place costs a round trip, so that an index is worth reading to spare a few. */
    default boolean isRemote() {
        return false;
    }

    /** Reads exactly {@code length} bytes, which the caller has checked to lie inside the file. */
    void read(long position, byte[] target, int offset, int length);

    @Override
    void close();
}
