package dev.marquetry.internal.parquet.read;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.WriterVersion;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.storage.InputFile;

/** One column of one row group in an open file. */
public record Chunk(InputFile file, Column column, ChunkMetadata metadata, long rows, WriterVersion writer) {
    public static Chunk of(InputFile file, Footer footer, int rowGroup, int column) {
        return new Chunk(
                file,
                footer.schema().column(column),
                footer.chunk(rowGroup, column),
                footer.rowCount(rowGroup),
                footer.writer());
    }

    /** The bytes of an index or a Bloom filter, cut short where the file ends. */
    public ByteSource load(long offset, long atMost, Arena arena) {
        long length = Math.min(atMost, file.length() - offset);
        byte[] bytes = arena.bytes(length);
        file.read(offset, bytes, 0, (int) length);
        return new ByteSource(bytes, 0, (int) length);
    }
}
