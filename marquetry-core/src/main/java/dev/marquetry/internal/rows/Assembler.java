package dev.marquetry.internal.rows;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts rows together from the levels and values of their leaves. */
final class Assembler {
    private final Schema schema;
    private final Node.Struct root;
    private final List<Presenter> presenters = new ArrayList<>();
    private final int[] entries;
    private final int[] values;
    private List<Vector> vectors = List.of();

    Assembler(Schema schema) {
        this.schema = schema;
        this.root = Node.of(schema);
        this.entries = new int[schema.columns().size()];
        this.values = new int[entries.length];
        schema.columns().forEach(column -> presenters.add(new Presenter(column)));
    }

    List<String> names() {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        root.names().forEach(name -> put(row, name, null));
        return List.copyOf(row.keySet());
    }

    /** Begins at the first row of a vector for each column. */
    void start(List<Vector> block) {
        vectors = block;
        Arrays.fill(entries, 0);
        Arrays.fill(values, 0);
    }

    Map<String, @Nullable Object> nextRow() {
        return members(root, false);
    }

    /** Inside a VARIANT, its encoded parts stay {@link Scalar}s for {@link Variant} to decode. */
    private @Nullable Object read(Node node, boolean inVariant) {
        if (node instanceof Node.Leaf leaf) {
            Column column = leaf.column();
            Scalar value = next(column);
            boolean encoded = inVariant && Variant.isEncoded(column);
            return value == null || encoded
                    ? value
                    : presenters.get(column.index()).present(value);
        }
        if (node instanceof Node.Sequence sequence) {
            return sequence(sequence, inVariant);
        }
        Node.Struct struct = (Node.Struct) node;
        if (definition(struct.field().firstColumn()) < struct.definition()) {
            skip(struct.field());
            return null;
        }
        if (inVariant || !Variant.isStoredAs(struct.field())) {
            return members(struct, inVariant);
        }
        try {
            return Variant.decode(members(struct, true));
        } catch (Failure failure) {
            throw failure.at("column " + ColumnNames.quote(struct.field().path()));
        }
    }

    private Map<String, @Nullable Object> members(Node.Struct struct, boolean inVariant) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < struct.members().size(); i++) {
            put(members, struct.names().get(i), read(struct.members().get(i), inVariant));
        }
        return members;
    }

    private @Nullable Object sequence(Node.Sequence sequence, boolean inVariant) {
        Field repeated = sequence.repeated();
        int guide = repeated.firstColumn();
        int definition = definition(guide);
        List<@Nullable Object> elements = new ArrayList<>();
        if (definition < repeated.definitionLevel()) {
            skip(repeated);
            if (definition < sequence.definition()) {
                return null;
            }
        } else {
            Vector vector = vectors.get(guide);
            do {
                elements.add(read(sequence.element(), inVariant));
            } while (entries[guide] < vector.entries()
                    && vector.repetitions().get(entries[guide]) == repeated.repetitionLevel());
        }
        return sequence.map() ? asMap(elements) : elements;
    }

    /** Entries stay a list where their keys cannot be names: null, nested or repeated ones. */
    private static Object asMap(List<@Nullable Object> elements) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object element : elements) {
            Map<?, ?> entry = (Map<?, ?>) Objects.requireNonNull(element);
            Object key = entry.get("key");
            if (key == null || key instanceof Map || key instanceof List) {
                return elements;
            }
            String name = key instanceof BigDecimal decimal ? decimal.toPlainString() : key.toString();
            if (map.containsKey(name)) {
                return elements;
            }
            map.put(name, entry.get("value"));
        }
        return map;
    }

    private @Nullable Scalar next(Column column) {
        int index = column.index();
        boolean present = definition(index) == column.maxDefinition();
        entries[index]++;
        return present ? Scalar.ofValue(vectors.get(index), values[index]++) : null;
    }

    /** A null or empty field has one entry in each of its leaves. */
    private void skip(Field field) {
        for (int column = field.firstColumn(); column < field.endColumn(); column++) {
            next(schema.column(column));
        }
    }

    private int definition(int column) {
        Vector vector = vectors.get(column);
        if (entries[column] == vector.entries()) {
            throw Failure.corrupt("its lists are shorter than those of the fields beside it")
                    .at("column " + ColumnNames.quote(schema.column(column).path()));
        }
        return vector.shape().maxDefinition() == 0
                ? 0
                : (int) vector.definitions().get(entries[column]);
    }

    /** A second field of the same name becomes {@code name_1}. */
    private static void put(Map<String, @Nullable Object> members, String name, @Nullable Object value) {
        String free = name;
        for (int suffix = 1; members.containsKey(free); suffix++) {
            free = name + "_" + suffix;
        }
        members.put(free, value);
    }
}
