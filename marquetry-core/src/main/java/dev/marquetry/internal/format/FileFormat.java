package dev.marquetry.internal.format;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.tape.Tape;

/** How the ordered rows of one output become files: chunks that do not know their position, then files of these. */
public interface FileFormat extends AutoCloseable {
    /** Appends a row group's rows of one column to a tape, in the selection's order. Thread-safe. */
    EncodedChunk encode(Vector column, Selection rows, ChunkOptions options, Codecs codecs, Tape tape, Arena arena);

    /** No file without row groups is larger. */
    long emptyFileBytes();

    /** A row group adds no more than this to any file. */
    long growthBy(EncodedRowGroup rowGroup);

    /** Starts on an empty file. */
    Writer open(OutputFile file);

    @Override
    void close();

    /** Writes one file by appending. For one thread at a time. */
    interface Writer {
        long rows();

        void append(EncodedRowGroup rowGroup);

        /** Writes what follows the last row group. */
        void finish();
    }
}
