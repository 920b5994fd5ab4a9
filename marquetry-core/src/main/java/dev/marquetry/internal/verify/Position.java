package dev.marquetry.internal.verify;

import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where a leaf stands among the {@link Node}s of its schema.
 *
 * @param path equal for leaves of two schemas that hold the same part of a row
 * @param gaps as in {@link Operand}
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
record Position(Column column, List<String> path, int[] gaps) {
    /** Every leaf, in the schema's order. */
    static List<Position> of(Schema schema) {
        List<Position> positions = new ArrayList<>();
        collect(Node.of(schema), new ArrayList<>(), new int[0], positions);
        return positions;
    }

    Operand in(ValueForm form) {
        return new Operand(column, gaps, form);
    }

    private static void collect(Node node, List<String> path, int[] outer, List<Position> positions) {
        int nullHere = 2 * path.size();
        int[] gaps = extend(outer, node.definition(), nullHere);
        if (node instanceof Node.Leaf leaf) {
            positions.add(new Position(leaf.column(), List.copyOf(path), gaps));
        } else if (node instanceof Node.Sequence sequence) {
            path.add("[]");
            int[] withEmpty = extend(gaps, sequence.repeated().definitionLevel(), nullHere + 1);
            collect(sequence.element(), path, withEmpty, positions);
            path.remove(path.size() - 1);
        } else if (node instanceof Node.Struct struct) {
            for (int i = 0; i < struct.members().size(); i++) {
                path.add("." + struct.names().get(i));
                collect(struct.members().get(i), path, gaps, positions);
                path.remove(path.size() - 1);
            }
        }
    }

    private static int[] extend(int[] gaps, int levels, int gap) {
        int[] extended = Arrays.copyOf(gaps, levels);
        Arrays.fill(extended, gaps.length, levels, gap);
        return extended;
    }
}
