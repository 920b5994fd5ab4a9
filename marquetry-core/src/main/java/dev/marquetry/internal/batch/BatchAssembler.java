package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Values;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the levels of leaves into the offsets and validity of fields. A field takes its slots from its first leaf. One
 * thread at a time may use an assembler for any one top-level field.
 */
public final class BatchAssembler {
    private final Node.Struct root;
    private final List<LeafAssembler> leaves = new ArrayList<>();

    public BatchAssembler(Schema schema) {
        this.root = Node.of(schema);
        for (Column column : schema.columns()) {
            leaves.add(new LeafAssembler(column));
        }
    }

    /**
     * One top-level field of the rows that a vector for each leaf holds; only those of its own leaves are looked at. The
     * result shares nothing with them: its arrays are borrowed from {@code target}, but for dictionaries, which are left
     * to the collector.
     */
    public ColumnData assemble(int field, List<Vector> vectors, Arena target) {
        try (Arena scratch = target.open()) {
            return new Pass(vectors, target, scratch).assemble(root.members().get(field), 0, 0, 0);
        }
    }

    private static int firstLeaf(Node node) {
        if (node instanceof Node.Leaf leaf) {
            return leaf.column().index();
        }
        return (node instanceof Node.Struct struct ? struct.field() : ((Node.Sequence) node).repeated()).firstColumn();
    }

    /** Visits the leaves of one field in order. */
    private final class Pass {
        private final List<Vector> vectors;
        private final Arena target;
        private final Arena scratch;
        private int current = -1;
        private @Nullable EntryMasks currentMasks;

        Pass(List<Vector> vectors, Arena target, Arena scratch) {
            this.vectors = vectors;
            this.target = target;
            this.scratch = scratch;
        }

        /** The levels are those of the elements of the innermost list around the node, and that of its parent. */
        ColumnData assemble(Node node, int repetition, int definition, int parentDefinition) {
            int first = firstLeaf(node);
            EntryMasks masks = masksOf(first);
            long[] slots = masks.slots(repetition, definition);
            int size = masks.count(slots);
            boolean nullable = node.definition() > parentDefinition;
            long[] validity = nullable ? masks.validity(slots, size, node.definition(), target) : null;
            if (node instanceof Node.Sequence list) {
                Field repeated = list.repeated();
                int inside = repeated.definitionLevel();
                int[] offsets = masks.offsets(slots, size, masks.slots(repeated.repetitionLevel(), inside), target);
                ColumnData elements = assemble(list.element(), repeated.repetitionLevel(), inside, inside);
                return new ColumnData(size, validity, new ColumnData.Lists(offsets, elements));
            }
            if (node instanceof Node.Struct struct) {
                return new ColumnData(size, validity, members(struct, size, repetition, definition));
            }
            long[] present = nullable ? validity : masks.validity(slots, size, node.definition(), scratch);
            Vector vector = vectors.get(first);
            Values values = vector.hasListedBytes() ? vector.values() : vector.decoded();
            return new ColumnData(size, validity, leaves.get(first).assemble(values, size, present, target, scratch));
        }

        private ColumnData.Structs members(Node.Struct struct, int size, int repetition, int definition) {
            List<ColumnData> members = new ArrayList<>();
            for (Node member : struct.members()) {
                ColumnData data = assemble(member, repetition, definition, struct.definition());
                if (data.size() != size) {
                    throw Failure.corrupt("the lists of its fields differ in length")
                            .at("column " + ColumnNames.quote(struct.field().path()));
                }
                members.add(data);
            }
            return new ColumnData.Structs(members);
        }

        private EntryMasks masksOf(int leaf) {
            if (currentMasks == null || current != leaf) {
                current = leaf;
                currentMasks = new EntryMasks(vectors.get(leaf), scratch);
            }
            return currentMasks;
        }
    }
}
