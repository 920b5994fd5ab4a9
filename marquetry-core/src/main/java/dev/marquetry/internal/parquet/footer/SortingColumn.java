package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import dev.marquetry.internal.parquet.thrift.ThriftWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** One key of the order that a row group declares. {@code column} counts leaves; {@code nullsFirst} is absolute. */
public record SortingColumn(int column, boolean descending, boolean nullsFirst) {
    /** An order in other column numbers, up to the first key whose new number is negative. */
    public static List<SortingColumn> renumber(List<SortingColumn> order, IntUnaryOperator numbers) {
        List<SortingColumn> renumbered = new ArrayList<>();
        for (SortingColumn key : order) {
            int column = numbers.applyAsInt(key.column);
            if (column < 0) {
                break;
            }
            renumbered.add(new SortingColumn(column, key.descending, key.nullsFirst));
        }
        return renumbered;
    }

    /** Passes the list, and returns the keys up to the first that names no column. */
    static List<SortingColumn> readList(ThriftReader in, int columnCount) {
        List<SortingColumn> keys = new ArrayList<>();
        boolean valid = true;
        for (int left = in.readListSize(); left > 0; left--) {
            SortingColumn key = read(in);
            valid &= key.column >= 0 && key.column < columnCount && keys.size() < columnCount;
            if (valid) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** The column is -1 if it is missing. */
    private static SortingColumn read(ThriftReader in) {
        int column = -1;
        boolean descending = false;
        boolean nullsFirst = false;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.SortingColumn.COLUMN -> column = in.readInt();
                case Tags.SortingColumn.DESCENDING -> descending = in.readBoolean();
                case Tags.SortingColumn.NULLS_FIRST -> nullsFirst = in.readBoolean();
                default -> in.skip(tag);
            }
        }
        return new SortingColumn(column, descending, nullsFirst);
    }

    void write(ThriftWriter out) {
        out.beginStructElement();
        out.writeNumber(Tags.SortingColumn.COLUMN, column);
        out.writeBoolean(Tags.SortingColumn.DESCENDING, descending);
        out.writeBoolean(Tags.SortingColumn.NULLS_FIRST, nullsFirst);
        out.endStruct();
    }
}
