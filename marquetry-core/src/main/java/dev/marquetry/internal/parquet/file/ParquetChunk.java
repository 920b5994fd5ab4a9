package dev.marquetry.internal.parquet.file;

import dev.marquetry.internal.format.EncodedChunk;
import dev.marquetry.internal.parquet.footer.WrittenChunk;
import dev.marquetry.internal.tape.Tape;

/** A chunk that waits on a tape from {@code position}, followed there by a Bloom filter of {@code filterBytes}, or 0. */
public record ParquetChunk(WrittenChunk metadata, Tape tape, long position, int filterBytes) implements EncodedChunk {
    @Override
    public long uncompressedSize() {
        return metadata.uncompressedSize();
    }

    @Override
    public long storedSize() {
        return metadata.compressedSize() + filterBytes;
    }
}
