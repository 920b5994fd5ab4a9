package dev.marquetry.arrow.internal.outbound;

import dev.marquetry.arrow.internal.ipc.BufferSink;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.BatchAssembler;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.union.Leaves;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Bytes;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.parquet.footer.AnnotatedElements;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Repetition;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SchemaElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * How one field of a Parquet schema is written as an Arrow array.
 *
 * @param field its Arrow field, whose children are those of the parts
 * @param categories what its dictionary lists, if it has one
 */
public record Export(
        ArrowField field,
        Node node,
        List<Export> parts,
        @Nullable Categories categories) {
    /** Writes the arrays of a whole field. */
    public void write(ColumnData data, BufferSink out, Arena arena) {
        write(data, Slots.of(data), false, -1, out, arena);
    }

    /**
     * Writes the arrays of one leaf, with those above it of which it is the first leaf. So the leaves of a field, one
     * after another, give all its arrays.
     */
    public void writeLeaf(int leaf, Vector rows, BufferSink out, Arena arena) {
        if (rows.shape().binary()) {
            // The assembler would copy the dictionary, however few the rows are.
            var unused = rows.binaries();
        }
        List<SchemaElement> elements = new ArrayList<>(List.of(SchemaElement.group("", null, 1)));
        spellPathTo(leaf, 0, elements);
        ColumnData data = new BatchAssembler(Schema.of(elements)).assemble(0, List.of(rows), arena);
        write(data, Slots.of(data), false, leaf, out, arena);
    }

    /** Writes the values of this field's dictionary. */
    public void writeDictionary(BufferSink out, Arena arena) {
        Column column = ((Node.Leaf) node).column();
        Vector values =
                Vector.of(Objects.requireNonNull(categories).numbered(arena).entries(), arena);
        Schema alone = Schema.of(List.of(
                SchemaElement.group("", null, 1),
                Leaves.placed(column.element(), "", Repetition.REQUIRED, null, null)));
        ColumnData data = new BatchAssembler(alone).assemble(0, List.of(values), arena);
        Slots.of(data).begin(data, false, out, arena);
        LeafValues.write(data, column, field.type(), Slots.of(data), out, arena);
    }

    int firstLeaf() {
        return node instanceof Node.Leaf leaf
                ? leaf.column().index()
                : parts.get(0).firstLeaf();
    }

    /** The position of the part that holds a leaf. */
    int partWith(int leaf) {
        int low = 0;
        for (int high = parts.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (parts.get(middle).firstLeaf() <= leaf) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** Spells a field that holds just one leaf at the same levels, however its file spells lists. */
    private void spellPathTo(int leaf, int parentDefinition, List<SchemaElement> elements) {
        Repetition repetition = node.definition() > parentDefinition ? Repetition.OPTIONAL : Repetition.REQUIRED;
        if (node instanceof Node.Leaf found) {
            elements.add(Leaves.placed(found.column().element(), "element", repetition, null, null));
        } else if (node instanceof Node.Sequence list) {
            SchemaElement group = AnnotatedElements.of(null, null, new LogicalType.List());
            elements.add(Leaves.placed(group, "element", repetition, 1, null));
            elements.add(SchemaElement.group("list", Repetition.REPEATED, 1));
            parts.get(0).spellPathTo(leaf, list.repeated().definitionLevel(), elements);
        } else {
            elements.add(SchemaElement.group("element", repetition, 1));
            parts.get(partWith(leaf)).spellPathTo(leaf, node.definition(), elements);
        }
    }

    /**
     * @param belowNulls whether a struct above has nulls, below which even a required field is empty
     * @param leaf the only one that the data holds, or -1 if it holds all
     */
    private void write(ColumnData data, Slots slots, boolean belowNulls, int leaf, BufferSink out, Arena arena) {
        ArrowType type = field.type();
        if (!field.nullable() && data.nullCount() > 0) {
            throw Failure.unsupported("a key of a map is null, which Arrow does not allow. Leave the column out");
        }
        if (type.id() == Type.Null) {
            if (data.nullCount() < data.size() && !belowNulls) {
                throw Failure.corrupt("it has values, but is declared to be always null");
            }
            out.node(slots.count(), slots.count());
            return;
        }
        boolean ours = leaf < 0 || leaf == firstLeaf();
        if (ours) {
            slots.begin(data, field.nullable(), out, arena);
        }
        if (data.content() instanceof ColumnData.Structs struct) {
            for (int i = 0; i < struct.members().size(); i++) {
                parts.get(leaf < 0 ? i : partWith(leaf))
                        .write(struct.members().get(i), slots, belowNulls || data.validity() != null, leaf, out, arena);
            }
        } else if (data.content() instanceof ColumnData.Lists lists) {
            boolean fixed = type.id() == Type.FixedSizeList;
            if (ours && !fixed) {
                writeOffsets(lists.offsets(), slots, out, arena);
            }
            Slots elements = fixed ? withFillers(data, slots, belowNulls, arena) : Slots.of(lists.elements());
            parts.get(0).write(lists.elements(), elements, false, leaf, out, arena);
        } else if (categories != null) {
            int width = Layouts.width(Objects.requireNonNull(field.dictionary()).index());
            LeafValues.indexes(data, categories, width, slots, out, arena);
        } else {
            LeafValues.write(data, ((Node.Leaf) node).column(), type, slots, out, arena);
        }
    }

    private void writeOffsets(int[] starts, Slots slots, BufferSink out, Arena arena) {
        int width = Layouts.offsetWidth(field.type());
        byte[] offsets = slots.offsets(starts, width, arena);
        if (!Layouts.isListView(field.type())) {
            out.buffer(offsets, (slots.count() + 1) * width);
            return;
        }
        byte[] sizes = arena.bytes((long) slots.count() * width);
        for (int at = 0; at < slots.count() * width; at += width) {
            Bytes.putLong(sizes, at, Bytes.getInt(offsets, at + width) - (long) Bytes.getInt(offsets, at));
        }
        out.buffer(offsets, slots.count() * width);
        out.buffer(sizes, slots.count() * width);
    }

    /** The slots of the elements of lists of a fixed size. */
    private Slots withFillers(ColumnData data, Slots slots, boolean belowNulls, Arena arena) {
        ColumnData.Lists lists = (ColumnData.Lists) data.content();
        int[] offsets = lists.offsets();
        int size = field.type().first();
        for (int i = 0; i < data.size(); i++) {
            int length = offsets[i + 1] - offsets[i];
            if (length != size && !(length == 0 && (data.isNull(i) || (belowNulls && !field.nullable())))) {
                throw Failure.corrupt("a list has " + length + " elements, but ARROW:schema gives each " + size);
            }
        }
        long count = (long) slots.count() * size;
        if (count == lists.elements().size()) {
            return Slots.of(lists.elements());
        }
        int[] sources = arena.ints(count);
        for (int slot = 0; slot < slots.count(); slot++) {
            int list = slots.source(slot);
            for (int i = 0; i < size; i++) {
                sources[slot * size + i] = list < 0 || offsets[list] == offsets[list + 1] ? -1 : offsets[list] + i;
            }
        }
        return new Slots((int) count, sources);
    }
}
