package dev.marquetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.marquetry.oracle.Entry;
import dev.marquetry.oracle.Plain;
import dev.marquetry.oracle.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** Turns batches back into entries, a value at a time and by parquet-java's schema, to compare them with a table. */
final class Levels {
    private final MessageType schema;
    private final List<List<List<Entry>>> columns = new ArrayList<>();

    Levels(MessageType schema) {
        this.schema = schema;
        schema.getColumns().forEach(column -> columns.add(new ArrayList<>()));
    }

    Table table() {
        return new Table(schema, columns);
    }

    void add(Batch batch) {
        for (int row = 0; row < batch.rows(); row++) {
            columns.forEach(column -> column.add(new ArrayList<>(1)));
            members(schema, batch.columns(), new Place(row, 0, 0, 0, 0));
        }
    }

    /** A slot, the first leaf under it, the levels of its first entry, and the lists around it. */
    private record Place(int slot, int leaf, int repetition, int definition, int depth) {}

    private void members(GroupType group, List<Column> members, Place place) {
        int leaf = place.leaf;
        for (int i = 0; i < members.size(); i++) {
            field(
                    group.getType(i),
                    members.get(i),
                    new Place(place.slot, leaf, place.repetition, place.definition, place.depth));
            leaf += leaves(group.getType(i));
        }
    }

    private void field(Type type, Column column, Place place) {
        if (type.isRepetition(Repetition.REPEATED)) {
            repeat(type, column.asLists(), false, place);
        } else if (column.isNull(place.slot)) {
            assertThat(type.getRepetition()).isEqualTo(Repetition.OPTIONAL);
            absent(type, place);
        } else {
            int definition = place.definition + (type.isRepetition(Repetition.OPTIONAL) ? 1 : 0);
            present(type, column, new Place(place.slot, place.leaf, place.repetition, definition, place.depth));
        }
    }

    private void present(Type type, Column column, Place place) {
        if (type.isPrimitive()) {
            add(place.leaf, place, plain(type.asPrimitiveType(), column, place.slot));
        } else if (column instanceof ListColumn lists) {
            Type repeated = type.asGroupType().getType(0);
            boolean wraps = repeated.getName().equals("list")
                    && !repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED);
            repeat(repeated, lists, wraps, place);
        } else {
            members(type.asGroupType(), column.asStructs().members(), place);
        }
    }

    private void repeat(Type repeated, ListColumn lists, boolean wrapsElement, Place place) {
        int first = lists.offsets()[place.slot];
        int end = lists.offsets()[place.slot + 1];
        if (first == end) {
            absent(repeated, place);
        }
        for (int slot = first; slot < end; slot++) {
            int depth = place.depth + 1;
            Place inner =
                    new Place(slot, place.leaf, slot == first ? place.repetition : depth, place.definition + 1, depth);
            if (wrapsElement) {
                field(repeated.asGroupType().getType(0), lists.elements(), inner);
            } else {
                present(repeated, lists.elements(), inner);
            }
        }
    }

    private void absent(Type type, Place place) {
        for (int leaf = 0; leaf < leaves(type); leaf++) {
            add(place.leaf + leaf, place, null);
        }
    }

    private void add(int leaf, Place place, byte[] value) {
        List<List<Entry>> rows = columns.get(leaf);
        rows.get(rows.size() - 1).add(new Entry(place.repetition, place.definition, value));
    }

    private static int leaves(Type type) {
        return type.isPrimitive()
                ? 1
                : type.asGroupType().getFields().stream()
                        .mapToInt(Levels::leaves)
                        .sum();
    }

    private static byte[] plain(PrimitiveType type, Column column, int slot) {
        return switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> Plain.number(column.asBooleans().get(slot) ? 1 : 0, 1);
            case INT32 -> Plain.int32(column.asInts().get(slot));
            case INT64 -> Plain.int64(column.asLongs().get(slot));
            case FLOAT -> Plain.int32(Float.floatToRawIntBits(column.asFloats().get(slot)));
            case DOUBLE ->
                Plain.int64(Double.doubleToRawLongBits(column.asDoubles().get(slot)));
            default -> {
                if (LogicalTypeAnnotation.float16Type().equals(type.getLogicalTypeAnnotation())) {
                    assertThat(column.asInts().get(slot) >>> Short.SIZE).isZero();
                    yield Plain.number(column.asInts().get(slot), Short.BYTES);
                }
                if (column instanceof LongColumn decimals) {
                    byte[] word = ByteBuffer.allocate(Long.BYTES)
                            .putLong(decimals.get(slot))
                            .array();
                    yield Arrays.copyOfRange(word, Long.BYTES - type.getTypeLength(), Long.BYTES);
                }
                BinaryColumn values = column.asBinaries();
                // Alternately through the codes, if there are any, and through the expanded bytes.
                yield slot % 2 == 0
                        ? values.getBytes(slot)
                        : Arrays.copyOfRange(values.bytes(), values.offsets()[slot], values.offsets()[slot + 1]);
            }
        };
    }
}
