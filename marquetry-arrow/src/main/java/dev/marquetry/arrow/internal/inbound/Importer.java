package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Faults;
import dev.marquetry.arrow.internal.ipc.FlatBatch;
import dev.marquetry.arrow.internal.ipc.Region;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.Shredder;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.inbox.BatchRows;
import dev.marquetry.internal.inbox.Rows;
import dev.marquetry.internal.logical.Node;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowSchemas;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Turns the record batches of one Arrow schema into columns of a Parquet schema, a slice at a time. */
public final class Importer {
    /** A slice is converted and written while it is in the cache. */
    private static final long SLICE_BYTES = 1 << 20;

    /** In a wide table, a column's part of a slice must still outweigh its objects. */
    private static final long SLICE_BYTES_PER_COLUMN = 8 << 10;

    private static final int MOST_ROWS = 1 << 16;

    private final ArrowField arrow;
    private final Schema schema;
    private final Node.Struct root;
    private final Shredder shredder;
    private final Budget budget;
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();

    /** By column, the dictionaries of text or bytes. */
    private final Map<Integer, ArrowField.Dictionary> categorical = new HashMap<>();

    /** Refuses a schema that cannot be stored. Slices and dictionaries are borrowed from the budget. */
    public Importer(ArrowField arrow, Budget budget) {
        this.arrow = arrow;
        this.schema = StoredTypes.of(arrow);
        this.root = Node.of(schema);
        this.shredder = new Shredder(schema);
        this.budget = budget;
        findDictionaries(arrow, 0);
    }

    /** Returns the number of the next leaf. */
    private int findDictionaries(ArrowField field, int firstLeaf) {
        ArrowField.Dictionary declared = field.dictionary();
        if (declared != null) {
            Dictionary dictionary = dictionaries.computeIfAbsent(declared.id(), id -> new Dictionary(field, budget));
            if (!dictionary.type().equals(field.type())) {
                throw Faults.malformed("columns of different types share a dictionary");
            }
            if (schema.column(firstLeaf).type() == PhysicalType.BYTE_ARRAY) {
                categorical.put(firstLeaf, declared);
            }
        }
        int next = firstLeaf;
        for (ArrowField child : field.children()) {
            next = findDictionaries(child, next);
        }
        return Math.max(next, firstLeaf + 1);
    }

    /** Whether {@link #declare} should wait for the dictionaries that precede the first batch. */
    public boolean hasCategories() {
        return !categorical.isEmpty();
    }

    /**
     * What the output is told before its first row. Ordered dictionaries must then keep to their present values.
     *
     * @param extensible whether the output's dictionaries can take values that were not declared
     */
    public Declaration declare(boolean extensible) {
        Map<Integer, Categories> categories = new HashMap<>();
        categorical.forEach((column, declared) -> {
            Dictionary dictionary = dictionaryOf(declared);
            if (declared.ordered()) {
                categories.put(column, dictionary.promise());
            } else if (extensible && dictionary.isShort()) {
                categories.put(column, dictionary.categories(false));
            }
        });
        return new Declaration(schema, ArrowSchemas.footerKeys(withRoomToGrow(arrow)), categories);
    }

    /** Readers fail on more categories than an index can count, and an unordered dictionary may gain any number. */
    private static ArrowField withRoomToGrow(ArrowField field) {
        ArrowField.Dictionary dictionary = field.dictionary();
        if (dictionary != null && !dictionary.ordered() && dictionary.index().first() < Integer.SIZE) {
            ArrowType index = ArrowType.integer(Integer.SIZE, dictionary.index().second() != 0);
            dictionary = new ArrowField.Dictionary(dictionary.id(), index, false);
        }
        List<ArrowField> children = new ArrayList<>();
        field.children().forEach(child -> children.add(withRoomToGrow(child)));
        return new ArrowField(
                field.name(), field.nullable(), field.type(), field.zone(), dictionary, field.metadata(), children);
    }

    private Dictionary dictionaryOf(ArrowField.Dictionary declared) {
        return Objects.requireNonNull(dictionaries.get(declared.id()));
    }

    public void dictionary(long id, boolean delta, FlatBatch values) {
        Dictionary dictionary = dictionaries.get(id);
        if (dictionary == null) {
            throw Faults.malformed("a dictionary belongs to no column");
        }
        dictionary.load(values, delta);
    }

    /** Shows each slice of a batch. It is valid during the call. */
    public void forEachSlice(FlatBatch batch, Consumer<Rows> consumer) {
        Array table = Array.of(arrow.children(), batch);
        double bytes = 1;
        for (Region buffer : batch.buffers()) {
            bytes += (double) buffer.length();
        }
        double wanted = (double)
                Math.max(SLICE_BYTES, SLICE_BYTES_PER_COLUMN * schema.columns().size());
        int usual = (int) Math.max(1, Math.min(MOST_ROWS, wanted * (double) batch.rows() / bytes));
        int rows = usual;
        for (long done = 0; done < batch.rows(); ) {
            rows = (int) Math.min(rows, batch.rows() - done);
            try (Arena arena = budget.open()) {
                List<ColumnData> slice = trySlice(table, done, rows, arena);
                if (slice == null) {
                    rows /= 2;
                } else {
                    consumer.accept(new BatchRows(shredder, slice, rows));
                    done += rows;
                    rows = Math.min(usual, 2 * rows);
                }
            }
        }
    }

    /** Null if the rows do not fit in memory, as when they are skewed or their views repeat a value. */
    private @Nullable List<ColumnData> trySlice(Array table, long from, int rows, Arena arena) {
        List<ColumnData> fields = new ArrayList<>();
        for (int i = 0; i < table.children().size(); i++) {
            ArrowField field = arrow.children().get(i);
            try {
                fields.add(convert(
                        field,
                        root.members().get(i),
                        table.children().get(i),
                        Ranges.of(from, rows, arena),
                        null,
                        arena));
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY) {
                    throw failure.at("column " + field.name());
                } else if (rows > 1) {
                    return null;
                }
                throw Failure.memory("one row does not fit in the part of memory that receives Arrow data."
                                + " Raise --memory, or split the row's values")
                        .at("column " + field.name());
            }
        }
        return fields;
    }

    private ColumnData convert(
            ArrowField field, Node node, Array array, Ranges ranges, long @Nullable [] above, Arena arena) {
        int size = ranges.slots();
        if (field.type().id() == Type.Null) {
            long[] none = arena.longs(Bitmaps.words(size));
            Arrays.fill(none, 0, Bitmaps.words(size), 0);
            return new ColumnData(size, none, new ColumnData.Ints(arena.ints(size)));
        }
        Slice slice = new Slice(array, ranges, above, arena);
        if (node instanceof Node.Struct struct) {
            List<ColumnData> members = new ArrayList<>();
            for (int i = 0; i < struct.members().size(); i++) {
                members.add(convert(
                        field.children().get(i),
                        struct.members().get(i),
                        array.children().get(i),
                        ranges,
                        slice.validity(),
                        arena));
            }
            return new ColumnData(size, slice.validity(), new ColumnData.Structs(members));
        }
        if (node instanceof Node.Sequence list) {
            Array child = array.children().get(0);
            Ranges chosen = new Ranges(arena);
            int[] offsets = slice.children(child.length(), chosen);
            ColumnData elements = convert(field.children().get(0), list.element(), child, chosen, null, arena);
            return new ColumnData(size, slice.validity(), new ColumnData.Lists(offsets, elements));
        }
        Column column = ((Node.Leaf) node).column();
        ArrowField.Dictionary declared = field.dictionary();
        if (declared != null) {
            return dictionaryOf(declared).lookUp(slice, declared.index(), column, arena);
        }
        return column.type() == PhysicalType.BYTE_ARRAY
                ? new ColumnData(size, slice.validity(), slice.strings())
                : StoredValues.of(slice.fixed(), size, slice.validity(), field.type(), column, arena);
    }
}
