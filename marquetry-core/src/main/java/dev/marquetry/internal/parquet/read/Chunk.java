package dev.marquetry.internal.parquet.read;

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
}
