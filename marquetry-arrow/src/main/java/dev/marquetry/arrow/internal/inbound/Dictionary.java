package dev.marquetry.arrow.internal.inbound;

import dev.marquetry.arrow.internal.ipc.Faults;
import dev.marquetry.arrow.internal.ipc.FlatBatch;
import dev.marquetry.arrow.internal.ipc.Layouts;
import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.column.Binaries;
import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.column.DistinctValues;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.metadata.ArrowField;
import dev.marquetry.internal.metadata.ArrowType;
import dev.marquetry.internal.schema.Column;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** The current values of one dictionary, which later messages may extend or replace. */
final class Dictionary {
    private static final int SHORT_BYTES = 64 << 10;

    private final ArrowField values;

    /** Of a value; 0 where they vary. */
    private final int width;

    private final Arena arena;
    private final ByteSink bytes;

    /** A byte for each entry, which is 1 if it is null. */
    private final ByteSink nulls;

    private int[] offsets;
    private boolean hasNulls;

    /** The categories that the output has declared, which the dictionary must then keep to. */
    private @Nullable Categories promised;

    Dictionary(ArrowField field, Budget budget) {
        this.values = new ArrowField(field.name(), true, field.type(), null, null, List.of(), List.of());
        this.width = field.type().id() == Type.Bool ? 1 : Layouts.width(field.type());
        this.arena = budget.open();
        this.bytes = new ByteSink(arena);
        this.nulls = new ByteSink(arena);
        this.offsets = new int[1];
    }

    ArrowType type() {
        return values.type();
    }

    void load(FlatBatch batch, boolean delta) {
        if (type().id() == Type.Null) {
            return;
        }
        if (!delta) {
            bytes.truncate(0);
            nulls.truncate(0);
        }
        try (Arena scratch = arena.open()) {
            Array array = Array.of(List.of(values), batch).children().get(0);
            Ranges all = new Ranges(scratch);
            all.add(0, batch.rows());
            append(new Slice(array, all, null, scratch));
            requirePromise(scratch);
        } catch (Failure failure) {
            throw explained(failure);
        }
    }

    /** The budget's own advice is for a whole job's memory, of which this has a part. */
    private Failure explained(Failure failure) {
        return failure.kind() != Failure.Kind.MEMORY
                ? failure
                : Failure.memory("its dictionary does not fit in memory. Raise --memory, or send plain values")
                        .at("column " + values.name());
    }

    private void append(Slice slice) {
        int known = nulls.size();
        if (width > 0) {
            bytes.write(slice.fixed(), 0, slice.size() * width);
        } else {
            ColumnData.Strings strings = slice.strings();
            long needed = known + 1L + slice.size();
            if (needed > offsets.length) {
                int[] larger = arena.ints(Arena.grown(known, needed));
                System.arraycopy(offsets, 0, larger, 0, known + 1);
                arena.release(offsets);
                offsets = larger;
            }
            for (int i = 1; i <= slice.size(); i++) {
                offsets[known + i] = bytes.size() + strings.offsets()[i];
            }
            bytes.write(strings.bytes(), 0, strings.offsets()[slice.size()]);
        }
        for (int i = 0; i < slice.size(); i++) {
            nulls.writeByte(slice.isNull(i) ? 1 : 0);
        }
        hasNulls |= slice.validity() != null;
    }

    /** Whether every chunk of the output can afford to list all values. */
    boolean isShort() {
        return bytes.size() + (long) Integer.BYTES * nulls.size() <= SHORT_BYTES;
    }

    /** The present values as the ordered categories of the whole output. */
    Categories promise() {
        promised = categories(true);
        return promised;
    }

    /** The present values, which are text or bytes. */
    Categories categories(boolean ordered) {
        try (Arena scratch = arena.open()) {
            DistinctValues table = new DistinctValues(new Binaries(0, nulls.size(), scratch), nulls.size(), scratch);
            for (int i = 0; i < nulls.size(); i++) {
                if (nulls.array()[i] == 0) {
                    table.codeOf(bytes.array(), offsets[i], offsets[i + 1] - offsets[i]);
                }
            }
            Binaries all = (Binaries) table.entries();
            return new Categories(Arrays.copyOf(all.data(), all.start(all.size())), all.size(), ordered, ordered);
        } catch (Failure failure) {
            throw explained(failure);
        }
    }

    private void requirePromise(Arena scratch) {
        if (promised == null) {
            return;
        }
        DistinctValues table = promised.numbered(scratch);
        BitSet seen = new BitSet();
        for (int i = 0; i < nulls.size(); i++) {
            if (nulls.array()[i] != 0) {
                continue;
            }
            // Only a value's first place counts.
            int code = table.codeOf(bytes.array(), offsets[i], offsets[i + 1] - offsets[i]);
            if ((code < seen.length() && !seen.get(code)) || code >= promised.count()) {
                throw Failure.unsupported("its ordered dictionary gains or reorders categories after the first batch."
                                + " Send them all with the first, as unify_dictionaries() in pyarrow does")
                        .at("column " + values.name());
            }
            seen.set(code);
        }
    }

    /** The values that some indexes stand for. */
    ColumnData lookUp(Slice indexes, ArrowType indexType, Column column, Arena target) {
        int size = indexes.size();
        int[] codes = codes(indexes, indexType, target);
        long[] validity = indexes.validity();
        if (hasNulls) {
            validity = target.longs(Bitmaps.words(size));
            Arrays.fill(validity, 0, Bitmaps.words(size), 0);
            for (int slot = 0; slot < size; slot++) {
                validity[slot >>> 6] |= indexes.isNull(slot) || nulls.array()[codes[slot]] != 0 ? 0 : 1L << slot;
            }
        }
        if (width == 0) {
            ColumnData.Strings entries = new ColumnData.Strings(bytes.array(), offsets);
            return new ColumnData(size, validity, new ColumnData.Codes(codes, entries, nulls.size()));
        }
        byte[] chosen = target.bytes((long) size * width);
        for (int slot = 0; slot < size && nulls.size() > 0; slot++) {
            System.arraycopy(bytes.array(), codes[slot] * width, chosen, slot * width, width);
        }
        return StoredValues.of(chosen, size, validity, type(), column, target);
    }

    private int[] codes(Slice indexes, ArrowType indexType, Arena target) {
        byte[] stored = indexes.fixed();
        int indexWidth = Layouts.width(indexType);
        int[] codes = target.ints(indexes.size());
        for (int slot = 0; slot < indexes.size(); slot++) {
            long code = StoredValues.number(stored, slot, indexWidth, indexType.second() != 0);
            if (indexes.isNull(slot)) {
                code = 0;
            } else if (code < 0 || code >= nulls.size()) {
                throw Faults.malformed("an index is " + code + ", but its dictionary has " + nulls.size() + " values");
            }
            codes[slot] = (int) code;
        }
        return codes;
    }
}
