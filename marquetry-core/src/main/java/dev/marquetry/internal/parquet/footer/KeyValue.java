package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a footer's or a chunk's metadata, as bytes. A missing value differs from an empty one. */
@SuppressWarnings("ArrayRecordComponent") // Compared by content, and never modified.
public record KeyValue(byte[] keyBytes, byte @Nullable [] value) {
    /** Entries are objects outside the budget, so their number is bounded. */
    private static final int MAX_ENTRIES = 100_000;

    public static KeyValue of(String key, String text) {
        return new KeyValue(key.getBytes(StandardCharsets.UTF_8), text.getBytes(StandardCharsets.UTF_8));
    }

    public String key() {
        return new String(keyBytes, StandardCharsets.UTF_8);
    }

    /** The value as UTF-8 text. */
    public @Nullable String text() {
        return value == null ? null : new String(value, StandardCharsets.UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyValue that
                && Arrays.equals(keyBytes, that.keyBytes)
                && Arrays.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(keyBytes) + Arrays.hashCode(value);
    }

    @Override
    public String toString() {
        return value == null ? key() : key() + "=" + text();
    }

    static List<KeyValue> readList(ThriftReader in) {
        return readList(in, null);
    }

    /** If {@code onlyKey} is given, other keys may come without their values, which can be large. */
    static List<KeyValue> readList(ThriftReader in, @Nullable String onlyKey) {
        int count = in.readListSize();
        if (count > MAX_ENTRIES) {
            throw Failure.unsupported("the metadata has " + count + " keys, and the limit is " + MAX_ENTRIES
                    + "; write the file with fewer");
        }
        KeyValue[] entries = new KeyValue[count];
        for (int i = 0; i < count; i++) {
            entries[i] = read(in, onlyKey);
        }
        return List.of(entries);
    }

    /** Writes nothing for an empty list. */
    static void writeList(int tag, List<KeyValue> entries, ThriftWriter out) {
        if (!entries.isEmpty()) {
            out.beginList(tag, Tags.STRUCT, entries.size());
        }
        for (KeyValue entry : entries) {
            out.beginStructElement();
            out.writeBinary(Tags.KeyValue.KEY, entry.keyBytes);
            if (entry.value != null) {
                out.writeBinary(Tags.KeyValue.VALUE, entry.value);
            }
            out.endStruct();
        }
    }

    private static KeyValue read(ThriftReader in, @Nullable String onlyKey) {
        byte[] key = null;
        byte[] value = null;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.KeyValue.KEY -> key = in.readBinary();
                case Tags.KeyValue.VALUE -> {
                    if (onlyKey == null || key == null || onlyKey.equals(new String(key, StandardCharsets.UTF_8))) {
                        value = in.readBinary();
                    } else {
                        in.skip(tag);
                    }
                }
                default -> in.skip(tag);
            }
        }
        if (key == null) {
            throw Failure.corrupt("a metadata entry has no key");
        }
        return new KeyValue(key, value);
    }
}
