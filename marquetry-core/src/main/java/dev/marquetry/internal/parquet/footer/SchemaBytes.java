package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import dev.marquetry.internal.schema.Schema;
import java.util.Arrays;
import java.util.function.Consumer;

/** Schemas as Thrift outside a footer: inside a footer key, or on their way to another machine. */
public final class SchemaBytes {
    /** The field of a structure in which {@link #write} puts a schema. */
    public static final int TAG = Tags.FileMetaData.SCHEMA;

    private SchemaBytes() {}

    /** A small structure, built outside any job's budget. */
    public static byte[] structure(Consumer<ThriftWriter> fields) {
        try (Arena arena = new Budget(Long.MAX_VALUE).open()) {
            ByteSink sink = new ByteSink(arena);
            ThriftWriter out = new ThriftWriter(sink);
            fields.accept(out);
            out.endStruct();
            return Arrays.copyOf(sink.array(), sink.size());
        }
    }

    public static void write(Schema schema, ThriftWriter out) {
        SchemaFormat.write(schema, out);
    }

    /** Reads the value of the field {@link #TAG}. */
    public static Schema read(ThriftReader in) {
        return SchemaFormat.read(in);
    }

    public static byte[] encode(Schema schema) {
        return structure(out -> write(schema, out));
    }

    public static Schema decode(byte[] encoded) {
        ThriftReader in = new ThriftReader(encoded, 0, encoded.length);
        in.firstField();
        return read(in);
    }
}
