package dev.marquetry.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Random rows. Each field has its own density of nulls, which come singly or in stretches, and length of lists. */
public final class RandomTable {
    private static final double[] NULL_SHARES = {0, 0, 0, 0.001, 0.1, 0.1, 0.5, 0.5, 0.97, 1};

    private final Random random;
    private final int rows;
    private final List<List<List<Entry>>> columns = new ArrayList<>();

    private RandomTable(Random random, int rows) {
        this.random = random;
        this.rows = rows;
    }

    public static Table of(Random random, MessageType schema, int rows) {
        RandomTable table = new RandomTable(random, rows);
        List<Node> fields = table.nodes(schema.getFields(), 0);
        for (int row = 0; row < rows; row++) {
            table.columns.forEach(column -> column.add(new ArrayList<>(1)));
            fields.forEach(field -> field.generate(0, 0));
        }
        return new Table(schema, table.columns);
    }

    public static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<Node> nodes(List<Type> types, int repetition) {
        return types.stream().map(type -> new Node(type, repetition)).toList();
    }

    private final class Node {
        private final Type type;
        private final int ownRepetition;
        private final double nullShare = NULL_SHARES[random.nextInt(NULL_SHARES.length)];
        private final int stretch = oneOf(random, List.of(1, 1, 20, 700));
        private final int longestList = oneOf(random, List.of(1, 3, 3, 6));
        private final List<Node> children;
        private final List<List<Entry>> column = new ArrayList<>();
        private final RandomValues values;
        private boolean absent = nullShare == 1;

        Node(Type type, int outerRepetition) {
            this.type = type;
            this.ownRepetition = outerRepetition + (type.isRepetition(Type.Repetition.REPEATED) ? 1 : 0);
            if (type.isPrimitive()) {
                columns.add(column);
                children = List.of();
                values = new RandomValues(random, type.asPrimitiveType(), rows);
            } else {
                children = nodes(type.asGroupType().getFields(), ownRepetition);
                values = null;
            }
        }

        void generate(int repetition, int definition) {
            if (random.nextInt(stretch) == 0) {
                absent = random.nextDouble() < nullShare;
            }
            if (type.isRepetition(Type.Repetition.REQUIRED)) {
                addPresent(repetition, definition);
            } else if (absent) {
                addAbsent(repetition, definition);
            } else {
                addPresent(repetition, definition + 1);
                for (int more = length() - 1; more > 0; more--) {
                    addPresent(ownRepetition, definition + 1);
                }
            }
        }

        /** Now and then a list is longer than a batch of values, and than a page. */
        private int length() {
            if (type.isRepetition(Type.Repetition.OPTIONAL)) {
                return 1;
            }
            return 1
                    + random.nextInt(
                            longestList > 1 && ownRepetition == 1 && random.nextInt(rows) == 0 ? 3000 : longestList);
        }

        private void addPresent(int repetition, int definition) {
            if (type.isPrimitive()) {
                column.get(column.size() - 1).add(new Entry(repetition, definition, values.next()));
            }
            children.forEach(child -> child.generate(repetition, definition));
        }

        private void addAbsent(int repetition, int definition) {
            if (type.isPrimitive()) {
                column.get(column.size() - 1).add(new Entry(repetition, definition, null));
            }
            children.forEach(child -> child.addAbsent(repetition, definition));
        }
    }
}
