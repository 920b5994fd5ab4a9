package dev.marquetry.arrow.internal.ipc;

/** One buffer of an Arrow array, wherever its bytes are. */
public interface Region {
    long length();

    /** Copies bytes, which the caller has checked to lie inside the region. */
    void read(long position, byte[] target, int offset, int length);
}
