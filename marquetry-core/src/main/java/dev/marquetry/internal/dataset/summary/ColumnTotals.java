package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.source.ColumnWeight;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums over the chunks of one column. */
public final class ColumnTotals {
    private static final Codec[] CODECS = Codec.values();

    private final long[] bytesByCodec = new long[CODECS.length];
    private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
    private long entries;
    private long decodedBytes;
    private long storedBytes;
    private long largestChunk;
    private boolean bloomFilter;
    private @Nullable List<KeyValue> keyValues;

    void add(Column column, ChunkMetadata chunk) {
        entries += chunk.valueCount();
        decodedBytes += decodedBytes(column, chunk);
        storedBytes += chunk.compressedSize();
        largestChunk = Math.max(largestChunk, chunk.uncompressedSize());
        bytesByCodec[chunk.codec().id()] += chunk.compressedSize();
        encodings.addAll(chunk.encodings());
        bloomFilter |= chunk.bloomFilter() != null;
        if (keyValues == null) {
            keyValues = new ArrayList<>(chunk.keyValues());
        }
        keyValues.retainAll(chunk.keyValues());
    }

    private static long decodedBytes(Column column, ChunkMetadata chunk) {
        long count = chunk.valueCount();
        if (column.type() != PhysicalType.BYTE_ARRAY) {
            return count * Math.max(1, column.typeLength());
        }
        boolean dictionary = chunk.encodings().contains(Encoding.RLE_DICTIONARY)
                || chunk.encodings().contains(Encoding.PLAIN_DICTIONARY);
        if (dictionary && chunk.uncompressedSize() <= 2 * count) {
            return 2 * count;
        }
        return Math.max(chunk.uncompressedSize(), chunk.unencodedBytes() + Integer.BYTES * count);
    }

    public ColumnWeight weight() {
        return new ColumnWeight(entries, decodedBytes, storedBytes, largestChunk);
    }

    /** The codec that covers most bytes, or null if there are none. */
    public @Nullable Codec codec() {
        Codec most = null;
        for (Codec codec : CODECS) {
            if (bytesByCodec[codec.id()] > (most == null ? 0 : bytesByCodec[most.id()])) {
                most = codec;
            }
        }
        return most;
    }

    public Set<Encoding> encodings() {
        return encodings;
    }

    public boolean bloomFilter() {
        return bloomFilter;
    }

    /** The keys on which all chunks agree. */
    public List<KeyValue> keyValues() {
        return keyValues == null ? List.of() : keyValues;
    }
}
