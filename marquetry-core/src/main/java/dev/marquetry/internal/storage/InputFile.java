package dev.marquetry.internal.storage;

/** An open file that is read by ranges. Thread-safe. Faults are thrown as storage failures. */
public interface InputFile extends AutoCloseable {
    long length();

    /** Reads exactly {@code length} bytes, which the caller has checked to lie inside the file. */
    void read(long position, byte[] target, int offset, int length);

    @Override
    void close();
}
