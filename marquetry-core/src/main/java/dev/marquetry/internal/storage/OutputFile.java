package dev.marquetry.internal.storage;

/** A file that is written by appending, one thread at a time. Faults are thrown as storage failures. */
public interface OutputFile {
    /** The bytes appended so far. */
    long length();

    void append(byte[] source, int offset, int length);
}
