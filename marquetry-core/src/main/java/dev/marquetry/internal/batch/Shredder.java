package dev.marquetry.internal.batch;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Turns the offsets and validity of fields into the levels of leaves, and checks on the way that the caller's arrays
 * hold what the schema allows. Whatever lies under a null is ignored. Thread-safe.
 */
public final class Shredder {
    private final Node.Struct root;
    private final List<LeafShredder> leaves = new ArrayList<>();

    public Shredder(Schema schema) {
        this.root = Node.of(schema);
        for (Column column : schema.columns()) {
            leaves.add(new LeafShredder(column));
        }
    }

    /**
     * Appends the rows from {@code from} up to {@code to} to a vector for each leaf.
     *
     * @param fields the top-level fields, whose forms and sizes must be known to fit the schema
     * @param parent lends scratch arrays, which are all returned
     * @throws Failure of usage, after which the vectors hold part of the rows and must be dropped
     */
    public void shred(List<ColumnData> fields, int from, int to, List<LeafTarget> targets, Arena parent) {
        Entries rows = new Entries(to - from, from, null, null);
        for (int field = 0; field < fields.size() && from < to; field++) {
            shred(root.members().get(field), 0, fields.get(field), rows, rows.count(), targets, parent);
        }
    }

    private void shred(
            Node node,
            int parentDefinition,
            ColumnData data,
            Entries outer,
            int rows,
            List<LeafTarget> targets,
            Arena parent) {
        try (Arena scratch = parent.open()) {
            Entries entries = outer;
            try {
                if (outer.meetNull(data)) {
                    if (node.definition() == parentDefinition) {
                        throw Failure.usage("a value is null, but the field is required; make the field optional");
                    }
                    entries = outer.endNulls(Objects.requireNonNull(data.validity()), parentDefinition, scratch);
                }
                if (node instanceof Node.Sequence list) {
                    entries = entries.enter((ColumnData.Lists) data.content(), list, scratch);
                } else if (node instanceof Node.Leaf leaf) {
                    LeafTarget target = targets.get(leaf.column().index());
                    leaves.get(leaf.column().index()).append(data.content(), entries, target, scratch);
                    target.vector().addRows(rows);
                }
            } catch (Failure failure) {
                throw failure.at("column " + ColumnNames.quote(pathOf(node)));
            }
            if (node instanceof Node.Sequence list) {
                ColumnData elements = ((ColumnData.Lists) data.content()).elements();
                shred(list.element(), list.repeated().definitionLevel(), elements, entries, rows, targets, scratch);
            } else if (node instanceof Node.Struct struct) {
                List<ColumnData> members = ((ColumnData.Structs) data.content()).members();
                for (int i = 0; i < members.size(); i++) {
                    shred(
                            struct.members().get(i),
                            struct.definition(),
                            members.get(i),
                            entries,
                            rows,
                            targets,
                            scratch);
                }
            }
        }
    }

    private static List<String> pathOf(Node node) {
        if (node instanceof Node.Sequence list) {
            // A repeated field that no group wraps is the list itself.
            List<String> path = list.repeated().path();
            return path.subList(0, Math.max(1, path.size() - 1));
        }
        return node instanceof Node.Leaf leaf
                ? leaf.column().path()
                : ((Node.Struct) node).field().path();
    }
}
