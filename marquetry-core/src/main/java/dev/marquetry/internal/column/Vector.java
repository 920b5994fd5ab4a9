package dev.marquetry.internal.column;

import dev.marquetry.internal.memory.Arena;
import org.jspecify.annotations.Nullable;

/**
 * Whole rows of one leaf column: its repetition and definition levels, one of each for an <em>entry</em>, and its
 * non-null values. A level whose maximum is 0 is not stored. A vector is filled by one thread, then only read.
 */
public final class Vector {
    private final Shape shape;
    private final Arena arena;
    private final int expected;
    private final Integers repetitions;
    private final Integers definitions;
    private @Nullable Values values;
    private int rows;
    private long expectedBytes;
    // Worked out from the levels when first needed.
    private int @Nullable [] entryStarts;
    private int @Nullable [] valueStarts;
    private @Nullable LevelBits defined;

    /** An empty vector that will make room for {@code expected} entries. */
    public Vector(Shape shape, int expected, Arena arena) {
        this(shape, expected, arena, new Integers(expected, arena), new Integers(expected, arena));
    }

    private Vector(Shape shape, int expected, Arena arena, Integers repetitions, Integers definitions) {
        this.shape = shape;
        this.arena = arena;
        this.expected = expected;
        this.repetitions = repetitions;
        this.definitions = definitions;
    }

    /** A vector without levels, of one row for each value. */
    public static Vector of(Values values, Arena arena) {
        boolean binary = !(values instanceof Integers);
        int width = values instanceof Binaries binaries ? binaries.width() : binary ? 0 : Long.BYTES;
        Vector vector = new Vector(new Shape(binary, width, 0, 0), 0, arena);
        vector.values = values;
        vector.rows = values.size();
        return vector;
    }

    /** Says how many PLAIN bytes the values will take if they arrive as bytes, to save growing step by step. */
    public Vector expectBytes(long bytes) {
        expectedBytes = Math.min(bytes, Arena.MAX_LENGTH);
        return this;
    }

    /** Says that the values will be looked at once while they are in cache, so that narrowing numbers would not pay. */
    public Vector keepWide() {
        if (!shape.binary()) {
            integers().admit(Long.MIN_VALUE, Long.MAX_VALUE);
        }
        return this;
    }

    public Shape shape() {
        return shape;
    }

    public int rows() {
        return rows;
    }

    public int entries() {
        return shape.maxRepetition() == 0 ? rows : repetitions.size();
    }

    public int valueCount() {
        return values == null ? 0 : values.size();
    }

    public Integers repetitions() {
        return repetitions;
    }

    public Integers definitions() {
        return definitions;
    }

    public Values values() {
        if (values == null) {
            values = shape.binary() ? binaries() : new Integers(expected, arena);
        }
        return values;
    }

    /** The values of a column that is not binary; any codes are decoded for good. */
    public Integers integers() {
        if (values instanceof Coded coded) {
            Integers numbers = new Integers(Math.max(expected, coded.size()), arena);
            coded.dictionary().decode(coded.codes(), 0, coded.size(), numbers, arena);
            values = numbers;
        }
        return (Integers) values();
    }

    /** The codes if the values are coded, else the values of a column that is not binary. */
    public Integers integersOrCodes() {
        return values instanceof Coded coded ? coded.codes() : integers();
    }

    /** Whether the values are codes into a list of binary entries, as opposed to codes of numbers or no codes. */
    public boolean hasListedBytes() {
        return shape.binary()
                && values instanceof Coded coded
                && !coded.dictionary().isComputed();
    }

    /** The values themselves; any codes are decoded for good. */
    public Values decoded() {
        return shape.binary() ? binaries() : integers();
    }

    /** The values of a binary column as bytes; any codes are decoded for good. */
    public Binaries binaries() {
        if (values instanceof Binaries binaries) {
            return binaries;
        }
        Binaries binaries = new Binaries(shape.width(), expected, arena);
        binaries.reserve(expectedBytes);
        if (values instanceof Coded coded) {
            coded.dictionary().decode(coded.codes(), 0, coded.size(), binaries, arena);
        }
        values = binaries;
        return binaries;
    }

    /** Where to append codes of a dictionary, or null if the vector already holds the values themselves. */
    public @Nullable Integers codes(SharedDictionary dictionary) {
        if (values == null) {
            values = new Coded(new Integers(expected, arena), dictionary);
        }
        return values instanceof Coded coded ? coded.codes() : null;
    }

    /** Swaps the values for the same ones in another form. */
    public void replaceValues(Values same) {
        values = same;
    }

    /** Counts rows whose levels and values have been appended. */
    public void addRows(int count) {
        rows += count;
        entryStarts = null;
        valueStarts = null;
        defined = null;
    }

    /** Whether every row is exactly one value. */
    public boolean isDense() {
        return entries() == rows && valueCount() == rows;
    }

    /** The first entry of a row; for {@code rows()}, the number of entries. */
    public int entryStart(int row) {
        return entries() == rows ? row : entryStarts()[row];
    }

    /** The first value of a row, or of the next row that has one; for {@code rows()}, the number of values. */
    public int valueStart(int row) {
        return valueCount() == entries() ? entryStart(row) : defined().countBefore(entryStart(row));
    }

    /** {@link #valueStart} of every row, or null if the vector is dense. */
    public int @Nullable [] valueStarts() {
        if (valueCount() == entries()) {
            return isDense() ? null : entryStarts();
        }
        if (valueStarts == null) {
            int[] starts = arena.ints(rows + 1L);
            int[] entries = entries() == rows ? null : entryStarts();
            LevelBits bits = defined();
            for (int row = 0; row <= rows; row++) {
                starts[row] = bits.countBefore(entries == null ? row : entries[row]);
            }
            valueStarts = starts;
        }
        return valueStarts;
    }

    /** Appends a range of another vector's rows. */
    public void append(Vector source, int from, int to) {
        int firstEntry = source.entryStart(from);
        int entryCount = source.entryStart(to) - firstEntry;
        if (shape.maxRepetition() > 0) {
            repetitions.append(source.repetitions, firstEntry, entryCount);
        }
        if (shape.maxDefinition() > 0) {
            definitions.append(source.definitions, firstEntry, entryCount);
        }
        if (source.values != null) {
            int firstValue = source.valueStart(from);
            appendValues(source.values, firstValue, source.valueStart(to) - firstValue);
        }
        addRows(to - from);
    }

    /** Appends values in any form, without their levels. */
    public void appendValues(Values source, int from, int count) {
        if (count == 0) {
            return;
        }
        if (source instanceof Integers numbers) {
            integers().append(numbers, from, count);
        } else if (source instanceof Binaries bytes) {
            binaries().append(bytes, from, count);
        } else if (source instanceof Coded coded) {
            Integers codes = codes(coded.dictionary());
            if (codes != null) {
                codes.append(coded.codes(), from, count);
            } else {
                coded.dictionary().decode(coded.codes(), from, count, decoded(), arena);
            }
        }
    }

    /** The selected rows: a copy in {@code target}, or this vector if that would be the same. */
    public Vector select(Selection chosen, Arena target) {
        return chosen.isIdentity(rows) ? this : select(chosen, values(), target);
    }

    /** A copy of the selected rows, with some stand-ins, one for each value, in place of the values. */
    public Vector select(Selection chosen, Values standIns, Arena target) {
        int[] newStarts = entries() == rows ? null : target.ints(chosen.size() + 1L);
        try (Arena scratch = target.open()) {
            Selection entries = newStarts == null ? chosen : chosen.children(entryStarts(), newStarts, scratch);
            Vector selected = new Vector(
                    shape,
                    0,
                    target,
                    shape.maxRepetition() == 0 ? repetitions : repetitions.select(entries, target),
                    shape.maxDefinition() == 0 ? definitions : definitions.select(entries, target));
            Selection kept = entries;
            if (valueCount() < entries() && entries instanceof Selection.Indexes indexes) {
                kept = defined().among(indexes, selected.defined(), scratch);
            } else if (valueCount() < entries() && entries instanceof Selection.Ranges ranges) {
                kept = defined().among(ranges, scratch);
            }
            selected.values = standIns.select(kept, target);
            selected.rows = chosen.size();
            selected.entryStarts = newStarts;
            return selected;
        }
    }

    /** Empties this, and keeps its memory. */
    public void clear() {
        repetitions.clear();
        definitions.clear();
        if (values != null) {
            values.clear();
        }
        if (entryStarts != null) {
            arena.release(entryStarts);
        }
        if (valueStarts != null) {
            arena.release(valueStarts);
        }
        if (defined != null) {
            defined.release(arena);
        }
        addRows(-rows);
    }

    private int[] entryStarts() {
        if (entryStarts == null) {
            try (Arena scratch = arena.open()) {
                entryStarts = new LevelBits(repetitions, 1, scratch).listClear(arena);
            }
        }
        return entryStarts;
    }

    private LevelBits defined() {
        if (defined == null) {
            defined = new LevelBits(definitions, shape.maxDefinition(), arena);
        }
        return defined;
    }
}
