package dev.marquetry.internal.metadata;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Schema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flatbuf.Endianness;
import org.jspecify.annotations.Nullable;

/** Arrow schemas for data that enters or leaves as Arrow's, read and written as {@code ARROW:schema} is. */
public final class ArrowSchemas {
    private ArrowSchemas() {}

    /**
     * The Arrow schema of files with these columns and footer keys. Its metadata has the other keys.
     *
     * @param categories what the dictionaries of columns list, by column
     */
    public static ArrowField of(Schema schema, List<KeyValue> footerKeys, Map<Integer, Categories> categories) {
        List<KeyValue> others = new ArrayList<>(footerKeys);
        int index = KeyValues.indexOf(others, DescribedKey.ARROW.key());
        Description known = describe(index < 0 ? null : others.remove(index).value());
        // Like pyarrow, this prefers the copies inside the key.
        List<KeyValue> metadata = new ArrayList<>(KeyValues.agreed(known));
        for (KeyValue entry : others) {
            if (KeyValues.indexOf(metadata, entry.key()) < 0) {
                metadata.add(entry);
            }
        }
        Change change =
                new Change(new Rewrite(schema, false, false, false, Set.of(), categories), 1, Fingerprints.of(schema));
        return ArrowField.schema(new ArrowFields(true, change).mendAll(known, change.fields()), metadata);
    }

    private static Description describe(byte @Nullable [] value) {
        try {
            return value == null ? new Description() : ArrowKey.read(value, "");
        } catch (Unmendable e) {
            return new Description(); // Parquet's own types still hold every value.
        }
    }

    /** The footer keys of a Parquet file that holds data of this schema, as Arrow's writers leave them. */
    public static List<KeyValue> footerKeys(ArrowField schema) {
        List<KeyValue> keys = new ArrayList<>(schema.metadata());
        KeyValues.replace(keys, DescribedKey.ARROW.key(), null);
        KeyValues.replace(keys, FooterKeys.PARTITION_KEY, null);
        keys.add(KeyValue.of(
                DescribedKey.ARROW.key(), ArrowSchemaWriter.write(ArrowField.schema(schema.children(), keys))));
        return keys;
    }

    /** The schema in an IPC message without its framing, whatever its types; null if it holds none. */
    public static @Nullable ArrowField read(ByteBuffer message) {
        try {
            return read(ArrowSchemaReader.tableOf(message));
        } catch (Unmendable | IndexOutOfBoundsException | IllegalArgumentException e) {
            return null;
        }
    }

    /** The schema in a table, whatever its types; null if it is damaged. */
    public static @Nullable ArrowField read(org.apache.arrow.flatbuf.Schema table) {
        try {
            if (table.endianness() != Endianness.Little) {
                throw Failure.unsupported("the Arrow data is big-endian. Write it in little-endian byte order");
            }
            return ArrowSchemaReader.read(table, true);
        } catch (Unmendable | IndexOutOfBoundsException | IllegalArgumentException e) {
            return null;
        }
    }

    /** The IPC message of a schema, with its framing. Dictionaries are numbered from 0, in the order of their fields. */
    public static byte[] message(ArrowField schema) {
        return ArrowSchemaWriter.framed(schema);
    }

    /** Adds a schema's table to an IPC file's footer, and returns its offset. */
    public static int table(ArrowField schema, FlatBufferBuilder footer) {
        return new ArrowSchemaWriter(footer).table(schema);
    }
}
