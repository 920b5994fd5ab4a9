package dev.marquetry.internal.inspect;

import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.footer.Codec;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** Sums over whole files that only an inspection needs. Their size does not depend on the files or the columns. */
public final class Totals implements Serializable {
    private static final long serialVersionUID = 1;

    private static final Codec[] CODECS = Codec.values();

    private final long[] bytesByCodec = new long[CODECS.length];
    private final Map<String, Long> filesByWriter = new TreeMap<>();
    private final Histogram rowGroupRows = new Histogram();
    private final Histogram rowGroupBytes = new Histogram();
    private long uncompressedBytes;
    private double decodedBytes;

    /** {@code width} is that of one value, or 0 where they vary. */
    void addChunk(ChunkOutline chunk, int width) {
        long count = chunk.valueCount();
        if (count == 0) {
            return;
        }
        bytesByCodec[Codec.of(chunk.codecId()).id()] += chunk.compressedSize();
        uncompressedBytes += chunk.uncompressedSize();
        long offsets = Integer.BYTES * count;
        if (width > 0) {
            decodedBytes += (double) count * width;
        } else if (chunk.unencodedBytes() >= 0) {
            decodedBytes += chunk.unencodedBytes() + offsets;
        } else {
            decodedBytes += Math.max(chunk.uncompressedSize(), offsets);
        }
    }

    void addRowGroup(long rows, long bytes) {
        rowGroupRows.add(rows);
        rowGroupBytes.add(bytes);
    }

    void addFiles(String writer, long files) {
        filesByWriter.put(writer, filesByWriter.getOrDefault(writer, 0L) + files);
    }

    void add(Totals other) {
        for (int id = 0; id < CODECS.length; id++) {
            bytesByCodec[id] += other.bytesByCodec[id];
        }
        for (Map.Entry<String, Long> writer : other.filesByWriter.entrySet()) {
            addFiles(writer.getKey(), writer.getValue());
        }
        rowGroupRows.add(other.rowGroupRows);
        rowGroupBytes.add(other.rowGroupBytes);
        uncompressedBytes += other.uncompressedBytes;
        decodedBytes += other.decodedBytes;
    }

    public Map<String, Long> bytesByCodec() {
        Map<String, Long> used = new TreeMap<>();
        for (Codec codec : CODECS) {
            if (bytesByCodec[codec.id()] > 0) {
                used.put(codec.name(), bytesByCodec[codec.id()]);
            }
        }
        return used;
    }

    public Map<String, Long> filesByWriter() {
        return filesByWriter;
    }

    public Histogram rowGroupRows() {
        return rowGroupRows;
    }

    /** As stored. */
    public Histogram rowGroupBytes() {
        return rowGroupBytes;
    }

    public long uncompressedBytes() {
        return uncompressedBytes;
    }

    /** The values as plain arrays. Text whose length the footer does not give counts at its uncompressed size. */
    public long decodedBytes() {
        return Math.round(decodedBytes);
    }
}
