package dev.marquetry;

import dev.marquetry.internal.batch.Bitmaps;
import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.batch.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field of a {@link Batch}, in primitive arrays that are laid out as in Apache Arrow. A null value
 * takes a place in the arrays like any other. {@link Type#columnClass} tells which subclass holds a type.
 */
public abstract sealed class Column
        permits BooleanColumn,
                IntColumn,
                LongColumn,
                FloatColumn,
                DoubleColumn,
                BinaryColumn,
                ListColumn,
                StructColumn {
    private final ColumnData data;

    /** The fields inside this column's type; none until the column is part of a batch. */
    private final List<Field> nested;

    Column(ColumnData data, List<Field> nested) {
        this.data = data;
        this.nested = nested;
    }

    /** The number of values, null ones included. */
    public final int size() {
        return data.size();
    }

    /** Whether the value at an index is null. */
    public final boolean isNull(int index) {
        return data.isNull(Objects.checkIndex(index, size()));
    }

    /** Counts the null values. */
    public final int nullCount() {
        return data.nullCount();
    }

    /**
     * The bitmap itself, in which bit {@code i % 64} of word {@code i / 64} is set unless value {@code i} is null. A
     * column without nulls needs none, and a scan then gives none.
     */
    public final long @Nullable [] validity() {
        return data.validity();
    }

    /** The same values under a {@link #validity} bitmap, which is not copied. With no bitmap, none is null. */
    public final Column withValidity(long @Nullable [] validity) {
        if (validity != null && validity.length < Bitmaps.words(size())) {
            throw new UsageException("a validity of " + validity.length + " words is too short for " + size()
                    + " values; give a bit for each");
        }
        return wrap(new ColumnData(size(), validity, data.content()), nested);
    }

    /** The same values, of which just those are null whose index passes a test. */
    public final Column withNulls(IntPredicate isNull) {
        long[] validity = new long[Bitmaps.words(size())];
        for (int i = 0; i < size(); i++) {
            validity[i >>> 6] |= isNull.test(i) ? 0 : 1L << i;
        }
        return withValidity(validity);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final BooleanColumn asBooleans() {
        return (BooleanColumn) as(Form.BOOLEAN);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final IntColumn asInts() {
        return (IntColumn) as(Form.INT);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final LongColumn asLongs() {
        return (LongColumn) as(Form.LONG);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final FloatColumn asFloats() {
        return (FloatColumn) as(Form.FLOAT);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final DoubleColumn asDoubles() {
        return (DoubleColumn) as(Form.DOUBLE);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final BinaryColumn asBinaries() {
        return (BinaryColumn) as(Form.BINARY);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final ListColumn asLists() {
        return (ListColumn) as(Form.LIST);
    }

    /** This column as its own class; a {@link UsageException} if it is of another. */
    public final StructColumn asStructs() {
        return (StructColumn) as(Form.STRUCT);
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + " of " + size() + " values";
    }

    final ColumnData data() {
        return data;
    }

    final List<Field> nested() {
        return nested;
    }

    /** A column without nulls, whose arrays have room for {@code capacity} values. */
    static ColumnData checked(int size, int capacity, ColumnData.Content content) {
        if (size < 0 || size > capacity) {
            throw new UsageException("a column cannot have " + size + " values in an array with room for " + capacity
                    + "; give a size that fits");
        }
        return new ColumnData(size, null, content);
    }

    /** Wraps the members of a struct or a row, whose {@code fields} may be unknown. */
    static List<Column> wrap(List<ColumnData> members, List<Field> fields) {
        List<Column> columns = new ArrayList<>(members.size());
        for (int i = 0; i < members.size(); i++) {
            columns.add(wrap(
                    members.get(i),
                    fields.isEmpty() ? fields : fields.get(i).type().fields()));
        }
        return Collections.unmodifiableList(columns);
    }

    static List<ColumnData> unwrap(List<? extends Column> columns) {
        List<ColumnData> members = new ArrayList<>(columns.size());
        for (Column column : columns) {
            members.add(column.data);
        }
        return members;
    }

    private static Column wrap(ColumnData data, List<Field> nested) {
        return switch (Form.of(data)) {
            case BOOLEAN -> new BooleanColumn(data);
            case INT -> new IntColumn(data);
            case LONG -> new LongColumn(data);
            case FLOAT -> new FloatColumn(data);
            case DOUBLE -> new DoubleColumn(data);
            case BINARY -> new BinaryColumn(data);
            case LIST -> new ListColumn(data, nested);
            case STRUCT -> new StructColumn(data, nested);
        };
    }

    private Column as(Form wanted) {
        Form form = Form.of(data);
        if (form != wanted) {
            throw new UsageException("the column is " + form.label() + ", not " + wanted.label()
                    + "; Type.columnClass tells which class holds a type");
        }
        return this;
    }
}
