package dev.marquetry.internal.dataset;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SchemaBytes;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The footer key in which our partitioned files record their keys, so that reading the folders gives back the schema
 * that was partitioned. Its value is {@code 1:} and then, in Base64, this structure in Thrift's compact protocol:
 *
 * <pre>{@code
 * struct Record { 1: list<Key> keys; 2: list<SchemaElement> schema }  // a root, then one leaf for each key
 * struct Key { 1: string name; 2: optional string transform; 3: bool kept; 4: i32 position }
 * }</pre>
 *
 * <p>Readers skip unknown fields, so the version rises only for a change that they must not ignore.
 */
public final class PartitionRecord {
    private static final String VERSION = "1:";
    private static final int KEYS = Tags.ID + Tags.LIST;
    private static final int NAME = Tags.ID + Tags.BINARY;
    private static final int TRANSFORM = 2 * Tags.ID + Tags.BINARY;
    private static final int KEPT = 3 * Tags.ID + Tags.BOOL;
    private static final int POSITION = 4 * Tags.ID + Tags.I32;

    /**
     * One level of folders.
     *
     * @param name what precedes the {@code =}, not escaped; for a nested column, its {@link Column#name}
     * @param transform such as {@code month(ts)}; null for a plain column
     * @param kept whether the column, or the transform's source, is in the file
     * @param position among the top-level fields before any key left them; matters only for a key that left
     * @param element the leaf of the column, or of the transform's source
     */
    public record Key(String name, @Nullable String transform, boolean kept, int position, SchemaElement element) {
        boolean leftTheFile() {
            return transform == null && !kept;
        }
    }

    private PartitionRecord() {}

    /** The footer entry for keys, outermost first. */
    public static KeyValue write(List<Key> keys) {
        List<SchemaElement> elements = new ArrayList<>(List.of(SchemaElement.group("", null, keys.size())));
        byte[] thrift = SchemaBytes.structure(out -> {
            out.beginList(KEYS, Tags.STRUCT, keys.size());
            for (Key key : keys) {
                out.beginStructElement();
                out.writeBinary(NAME, key.name.getBytes(StandardCharsets.UTF_8));
                if (key.transform != null) {
                    out.writeBinary(TRANSFORM, key.transform.getBytes(StandardCharsets.UTF_8));
                }
                out.writeBoolean(KEPT, key.kept);
                out.writeNumber(POSITION, key.position);
                out.endStruct();
                elements.add(key.element);
            }
            SchemaBytes.write(Schema.of(elements), out);
        });
        return KeyValue.of(
                FooterKeys.PARTITION_KEY, VERSION + Base64.getEncoder().encodeToString(thrift));
    }

    /** The keys in the entry's value. */
    public static List<Key> read(String value) {
        if (!value.startsWith(VERSION)) {
            throw Failure.unsupported("the footer key " + FooterKeys.PARTITION_KEY
                    + " is of a version that this Marquetry does not know. Use a newer one");
        }
        byte[] thrift;
        try {
            thrift = Base64.getDecoder().decode(value.substring(VERSION.length()));
        } catch (IllegalArgumentException e) {
            throw damaged();
        }
        ThriftReader in = new ThriftReader(thrift, 0, thrift.length);
        int keysPosition = -1;
        List<Field> leaves = List.of();
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == SchemaBytes.TAG) {
                leaves = SchemaBytes.read(in).root().children();
            } else {
                keysPosition = tag == KEYS ? in.position() : keysPosition;
                in.skip(tag);
            }
        }
        ThriftReader list =
                keysPosition < 0 ? null : new ThriftReader(thrift, keysPosition, thrift.length - keysPosition);
        if (list == null || list.readListSize() != leaves.size()) {
            throw damaged();
        }
        List<Key> keys = new ArrayList<>();
        for (Field leaf : leaves) {
            keys.add(readKey(list, leaf));
        }
        return keys;
    }

    private static Key readKey(ThriftReader in, Field leaf) {
        String name = null;
        String transform = null;
        boolean kept = false;
        int position = 0;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case NAME -> name = new String(in.readBinary(), StandardCharsets.UTF_8);
                case TRANSFORM -> transform = new String(in.readBinary(), StandardCharsets.UTF_8);
                case KEPT -> kept = in.readBoolean();
                case POSITION -> position = in.readInt();
                default -> in.skip(tag);
            }
        }
        if (name == null || !leaf.isLeaf() || leaf.repetitionLevel() > 0) {
            throw damaged();
        }
        return new Key(name, transform, kept, position, leaf.element());
    }

    private static Failure damaged() {
        return Failure.corrupt("the footer key " + FooterKeys.PARTITION_KEY + " is damaged");
    }
}
