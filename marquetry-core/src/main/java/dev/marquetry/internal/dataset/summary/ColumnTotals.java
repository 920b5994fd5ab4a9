package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Encoding;
import dev.marquetry.internal.parquet.footer.KeyValue;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sums over the chunks of one column that hold values. */
public final class ColumnTotals implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Codec[] CODECS = Codec.values();

    private final long[] bytesByCodec = new long[CODECS.length];
    private int encodingMask;
    private long entries;
    private long binaryBytes;
    private long largestChunk;
    private boolean bloomFilter;
    private transient List<KeyValue> keyValues = List.of();

    void add(ChunkOutline chunk, long decodedBinaryBytes) {
        if (entries == 0 || !keyValues.isEmpty()) {
            agreeOn(chunk.keyValues());
        }
        if (chunk.codecId() >= 0 && chunk.codecId() < CODECS.length) {
            bytesByCodec[chunk.codecId()] += chunk.compressedSize();
        }
        encodingMask |= chunk.encodingMask();
        entries += chunk.valueCount();
        binaryBytes += decodedBinaryBytes;
        largestChunk = Math.max(largestChunk, chunk.uncompressedSize());
        bloomFilter |= chunk.hasBloomFilter();
    }

    public void add(ColumnTotals other) {
        if (other.entries == 0) {
            return;
        }
        agreeOn(other.keyValues);
        for (int id = 0; id < CODECS.length; id++) {
            bytesByCodec[id] += other.bytesByCodec[id];
        }
        encodingMask |= other.encodingMask;
        entries += other.entries;
        binaryBytes += other.binaryBytes;
        largestChunk = Math.max(largestChunk, other.largestChunk);
        bloomFilter |= other.bloomFilter;
    }

    private void agreeOn(List<KeyValue> others) {
        if (entries == 0) {
            keyValues = others;
        } else if (!keyValues.isEmpty() && !keyValues.equals(others)) {
            keyValues = new ArrayList<>(keyValues);
            keyValues.retainAll(new HashSet<>(others));
        }
    }

    public long entries() {
        return entries;
    }

    /** What the values take in memory, if they are held as bytes or codes; numbers count for nothing here. */
    public long binaryBytes() {
        return binaryBytes;
    }

    public long storedBytes() {
        long bytes = 0;
        for (long stored : bytesByCodec) {
            bytes += stored;
        }
        return bytes;
    }

    public long largestChunk() {
        return largestChunk;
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
        Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
        for (Encoding encoding : Encoding.values()) {
            if ((encodingMask & 1 << encoding.id()) != 0) {
                encodings.add(encoding);
            }
        }
        return encodings;
    }

    public boolean bloomFilter() {
        return bloomFilter;
    }

    /** The keys on which all chunks agree. */
    public List<KeyValue> keyValues() {
        return keyValues;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeInt(keyValues.size());
        for (KeyValue entry : keyValues) {
            out.writeObject(entry.keyBytes());
            out.writeObject(entry.value());
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        keyValues = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            keyValues.add(new KeyValue((byte[]) in.readObject(), (byte[]) in.readObject()));
        }
    }
}
