package dev.marquetry.arrow.internal.ipc;

import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;
import dev.marquetry.internal.storage.OutputFile;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes one IPC file by appending, with a record batch for each row group. Small pieces are gathered into few writes. */
final class FileWriter implements FileFormat.Writer {
    private static final int GATHERED_BYTES = 64 << 10;

    private final FileHead head;
    private final OutputFile file;
    private final List<FileHead.Block> batches = new ArrayList<>(1);
    private long rows;

    FileWriter(FileHead head, OutputFile file) {
        this.head = head;
        this.file = file;
    }

    static byte[] header(EncodedRowGroup rowGroup) {
        return Chunk.header(null, rowGroup.rows(), rowGroup.chunks(Chunk.class)).write();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public void append(EncodedRowGroup rowGroup) {
        Gathered out = open();
        byte[] header = header(rowGroup);
        batches.add(new FileHead.Block(out.length(), header.length, rowGroup.storedSize()));
        out.append(header, 0, header.length);
        for (Chunk chunk : rowGroup.chunks(Chunk.class)) {
            chunk.copyTo(out);
        }
        out.flush();
        rows += rowGroup.rows();
    }

    @Override
    public void finish() {
        Gathered out = open();
        byte[] end = head.end(batches);
        out.append(end, 0, end.length);
        out.flush();
    }

    private Gathered open() {
        Gathered out = new Gathered();
        if (file.length() == 0) {
            head.writeTo(out);
        }
        return out;
    }

    /** Lives for one call, since there may be very many unfinished files. */
    private final class Gathered implements OutputFile {
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

        @Override
        public long length() {
            return file.length() + pending.size();
        }

        @Override
        public void append(byte[] source, int offset, int length) {
            if (length > GATHERED_BYTES - pending.size()) {
                flush();
            }
            if (length > GATHERED_BYTES) {
                file.append(source, offset, length);
            } else {
                pending.write(source, offset, length);
            }
        }

        void flush() {
            if (pending.size() > 0) {
                file.append(pending.toByteArray(), 0, pending.size());
                pending.reset();
            }
        }
    }
}
