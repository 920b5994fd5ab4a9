package dev.marquetry.internal.parquet.file;

import static dev.marquetry.internal.parquet.file.RowGroupMetadata.COLUMN_INDEXES;
import static dev.marquetry.internal.parquet.file.RowGroupMetadata.OFFSET_INDEXES;
import static dev.marquetry.internal.parquet.file.RowGroupMetadata.ROW_GROUPS;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.footer.FooterWriter;
import dev.marquetry.internal.storage.OutputFile;
import dev.marquetry.internal.tape.Tape;
import java.util.List;

/**
 * Writes one file by appending: row groups, each followed by its Bloom filters; then all column indexes, all offset
 * indexes and the footer. Small pieces are gathered into few writes. For one thread at a time.
 */
final class FileWriter implements FileFormat.Writer {
    static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private static final int WRITE_BYTES = 256 << 10;

    private final FileTemplate template;
    private final OutputFile file;
    private final PendingMetadata pending;
    private long rows;
    private int rowGroups;

    FileWriter(FileTemplate template, OutputFile file) {
        this.template = template;
        this.file = file;
        this.pending = new PendingMetadata(template);
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void append(EncodedRowGroup rowGroup) {
        try (Arena arena = template.tapes().budget().open()) {
            ByteSink out = open(arena);
            List<ParquetChunk> chunks = rowGroup.chunks(ParquetChunk.class);
            pending.add(new RowGroupMetadata(
                    rowGroup,
                    template.order(),
                    position(out),
                    pending.bytes(COLUMN_INDEXES),
                    pending.bytes(OFFSET_INDEXES),
                    arena));
            for (ParquetChunk chunk : chunks) {
                copy(chunk.tape(), chunk.position(), chunk.metadata().compressedSize(), out);
            }
            for (ParquetChunk chunk : chunks) {
                copy(chunk.tape(), chunk.position() + chunk.metadata().compressedSize(), chunk.filterBytes(), out);
            }
            flush(out);
        }
        rows += rowGroup.rows();
        rowGroups++;
    }

    /** Writes the indexes and the footer. */
    @Override
    public void finish() {
        try (Arena arena = template.tapes().budget().open();
                pending) {
            ByteSink out = open(arena);
            long columnIndexes = position(out);
            pending.read(COLUMN_INDEXES, out, this::flushIfFull);
            long offsetIndexes = position(out);
            pending.read(OFFSET_INDEXES, out, this::flushIfFull);
            long footer = position(out);
            FooterWriter.head(template.schema(), rows, rowGroups, out);
            pending.read(ROW_GROUPS, new ByteSink(arena), piece -> {
                ByteSource staged = new ByteSource(piece.array(), 0, piece.size());
                while (staged.remaining() > 0) {
                    FooterWriter.finishRowGroup(staged, columnIndexes, offsetIndexes, out);
                }
                piece.truncate(0);
                flushIfFull(out);
            });
            FooterWriter.tail(template.schema(), template.keyValues(), out);
            long footerBytes = position(out) - footer;
            if (footerBytes > Integer.MAX_VALUE) {
                throw Failure.unsupported("the output's footer would pass 2 GiB, which no reader accepts."
                        + " Write larger row groups, or several files into a folder");
            }
            out.writeLittleEndian(footerBytes, Integer.BYTES);
            out.write(MAGIC, 0, MAGIC.length);
            flush(out);
        }
    }

    private ByteSink open(Arena arena) {
        ByteSink out = new ByteSink(arena);
        if (file.length() == 0) {
            out.write(MAGIC, 0, MAGIC.length);
        }
        return out;
    }

    private long position(ByteSink out) {
        return file.length() + out.size();
    }

    private void copy(Tape tape, long position, long length, ByteSink out) {
        for (long done = 0; done < length; ) {
            int step = (int) Math.min(length - done, WRITE_BYTES - out.size());
            tape.read(position + done, out.reserve(step), out.size(), step);
            out.advance(step);
            done += step;
            flushIfFull(out);
        }
    }

    private void flushIfFull(ByteSink out) {
        if (out.size() >= WRITE_BYTES) {
            flush(out);
        }
    }

    private void flush(ByteSink out) {
        file.append(out.array(), 0, out.size());
        out.truncate(0);
    }
}
