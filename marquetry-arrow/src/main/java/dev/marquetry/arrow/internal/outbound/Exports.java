package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowSchemas;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;

/** Plans how a Parquet schema is written as Arrow's: as {@code ARROW:schema} says, and else as pyarrow would read it. */
public final class Exports {
    private static final String SPARK_KEYS = "org.apache.spark.";

    private final Map<Integer, Categories> categories;
    private final int leastDecimalBits;
    private final boolean fromSpark;
    private final List<Export> dictionaries = new ArrayList<>();
    private final Export root;

    /**
     * @param categories by column; one whose categories are not known has plain values
     * @param leastDecimalBits the narrowest decimals that the receiver knows
     */
    public Exports(
            Schema schema, List<KeyValue> footerKeys, Map<Integer, Categories> categories, int leastDecimalBits) {
        this.categories = categories;
        this.leastDecimalBits = leastDecimalBits;
        this.fromSpark = footerKeys.stream().anyMatch(entry -> entry.key().startsWith(SPARK_KEYS));
        this.root = plan(ArrowSchemas.of(schema, footerKeys, categories), Node.of(schema));
    }

    public ArrowField schema() {
        return root.field();
    }

    /** The top-level fields. */
    public List<Export> fields() {
        return root.parts();
    }

    /** About what a row of nulls takes to write, as a list of fixed size keeps room for its elements even then. */
    public long fillerBytes() {
        return (long) fillerBytes(root.field());
    }

    private static double fillerBytes(ArrowField field) {
        double bytes =
                field.children().isEmpty() ? Integer.BYTES + Math.max(Integer.BYTES, Layouts.width(field.type())) : 0;
        for (ArrowField child : field.children()) {
            bytes += fillerBytes(child);
        }
        return field.type().id() == Type.FixedSizeList ? bytes * field.type().first() : bytes;
    }

    /** The top-level field that holds a leaf. */
    public Export fieldWith(int leaf) {
        return root.parts().get(root.partWith(leaf));
    }

    /** The fields that have a dictionary, by its id. */
    public List<Export> dictionaries() {
        return dictionaries;
    }

    private Export plan(ArrowField declared, Node node) {
        if (node instanceof Node.Leaf leaf) {
            return planLeaf(declared, leaf);
        }
        List<Export> parts = new ArrayList<>();
        if (node instanceof Node.Sequence list) {
            parts.add(plan(element(declared, list), list.element()));
        } else {
            Node.Struct struct = (Node.Struct) node;
            List<Field> stored = struct.field().children();
            for (int i = 0; i < stored.size(); i++) {
                // An empty group stores nothing, and has no node.
                if (stored.get(i).endColumn() > stored.get(i).firstColumn()) {
                    parts.add(plan(declared.children().get(i), struct.members().get(parts.size())));
                }
            }
        }
        List<ArrowField> children = new ArrayList<>();
        parts.forEach(part -> children.add(part.field()));
        ArrowField field = new ArrowField(
                declared.name(), declared.nullable(), declared.type(), null, null, declared.metadata(), children);
        return new Export(field, node, parts, null);
    }

    /** The keys of Arrow's maps are required. A map without values becomes a list of structs of a key. */
    private static ArrowField element(ArrowField declared, Node.Sequence list) {
        ArrowField element = declared.children().get(0);
        if (!list.map()) {
            return element;
        }
        if (declared.type().id() != Type.Map) {
            return new ArrowField(
                    "entries", false, ArrowType.of(Type.Struct_), null, null, List.of(), List.of(element));
        }
        ArrowField key = element.children().get(0);
        List<ArrowField> members = List.of(
                new ArrowField(
                        key.name(), false, key.type(), key.zone(), key.dictionary(), key.metadata(), key.children()),
                element.children().get(1));
        return new ArrowField(element.name(), false, element.type(), null, null, element.metadata(), members);
    }

    private Export planLeaf(ArrowField declared, Node.Leaf leaf) {
        Column column = leaf.column();
        ArrowType type = LeafTypes.of(declared.type(), column);
        if (type.id() == Type.Decimal && type.third() < leastDecimalBits) {
            type = new ArrowType(Type.Decimal, type.first(), type.second(), leastDecimalBits);
        } else if (type.id() == Type.Timestamp && column.type() == PhysicalType.INT96 && fromSpark) {
            // Spark counts microseconds, and its years, such as 9999, do not fit in nanoseconds.
            type = ArrowType.of(Type.Timestamp, TimeUnit.MICROSECOND);
        }
        ArrowField.Dictionary dictionary = declared.dictionary();
        Categories listed = categories.getOrDefault(column.index(), Categories.UNKNOWN);
        boolean coded = dictionary != null
                && listed.isKnown()
                && (listed.count() > 0 || declared.nullable())
                && (Layouts.isText(type) || Layouts.isBinary(type));
        ArrowField field = new ArrowField(
                declared.name(),
                declared.nullable() || type.id() == Type.Null,
                type,
                type.id() == Type.Timestamp ? declared.zone() : null,
                coded && dictionary != null
                        ? new ArrowField.Dictionary(dictionaries.size(), dictionary.index(), dictionary.ordered())
                        : null,
                metadata(declared, column),
                List.of());
        Export export = new Export(field, leaf, List.of(), coded ? listed : null);
        if (coded) {
            dictionaries.add(export);
        }
        return export;
    }

    private static List<KeyValue> metadata(ArrowField declared, Column column) {
        List<KeyValue> metadata = new ArrayList<>(declared.metadata());
        LogicalType meaning = column.element().logicalType();
        String extension = meaning instanceof LogicalType.Uuid && column.typeLength() == 16
                ? "arrow.uuid"
                : meaning instanceof LogicalType.Json && column.type() == PhysicalType.BYTE_ARRAY ? "arrow.json" : null;
        if (extension != null
                && declared.dictionary() == null
                && declared.metadata(ArrowField.EXTENSION_NAME) == null) {
            metadata.add(KeyValue.of(ArrowField.EXTENSION_NAME, extension));
            metadata.add(KeyValue.of("ARROW:extension:metadata", ""));
        }
        return metadata;
    }
}
