package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Schema;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Parses each distinct run of schema bytes once, and holds one copy of both. Thread-safe. */
public final class SchemaCache {
    private final Map<ByteBuffer, Schema> schemas = new ConcurrentHashMap<>();

    /** Reads the list of schema elements. */
    Schema read(ThriftReader in) {
        int start = in.position();
        in.skip(Tags.LIST);
        Schema schema = schemas.get(in.bytesSince(start));
        if (schema != null) {
            return schema;
        }
        byte[] bytes = in.copySince(start);
        Schema parsed = SchemaFormat.read(new ThriftReader(bytes, 0, bytes.length));
        return Objects.requireNonNullElse(schemas.putIfAbsent(ByteBuffer.wrap(bytes), parsed), parsed);
    }
}
