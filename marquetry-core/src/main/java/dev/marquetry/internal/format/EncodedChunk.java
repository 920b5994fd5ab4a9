package dev.marquetry.internal.format;

/** One column of a row group, waiting on a tape. Only the {@link FileFormat} that made it knows more of it. */
public interface EncodedChunk {
    long uncompressedSize();

    /** The bytes that it takes in a file, without its metadata. */
    long storedSize();
}
