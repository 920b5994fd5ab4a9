package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Schema;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Parses each distinct run of schema bytes once, and holds one copy of both. Thread-safe. */
public final class SchemaCache {
    private final Map<ByteBuffer, Known> schemas = new ConcurrentHashMap<>();

    /** Most files have the schema of the one before, which one comparison finds. */
    private volatile @Nullable Known latest;

    @SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
    private record Known(byte[] bytes, Schema schema) {}

    /** Reads the list of schema elements. */
    Schema read(ThriftReader in) {
        Known known = latest;
        if (known == null || !in.skipIfNext(known.bytes)) {
            known = find(in);
            latest = known;
        }
        return known.schema;
    }

    private Known find(ThriftReader in) {
        int start = in.position();
        in.skip(Tags.LIST);
        byte[] bytes = in.copySince(start);
        Known known = schemas.get(ByteBuffer.wrap(bytes));
        if (known != null) {
            return known;
        }
        Known parsed = new Known(bytes, SchemaFormat.read(new ThriftReader(bytes, 0, bytes.length)));
        return Objects.requireNonNullElse(schemas.putIfAbsent(ByteBuffer.wrap(bytes), parsed), parsed);
    }
}
