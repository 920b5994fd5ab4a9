package dev.marquetry.oracle;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;

/** A sort key, by the number of its leaf column. */
public record OrderBy(int column, boolean descending, boolean nullsFirst) {
    public static OrderBy ascending(int column) {
        return new OrderBy(column, false, false);
    }

    /** The leaves that have an order and do not repeat. */
    public static List<Integer> sortable(MessageType schema) {
        List<ColumnDescriptor> columns = schema.getColumns();
        return IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).getMaxRepetitionLevel() == 0
                        && ValueOrder.of(columns.get(column).getPrimitiveType()) != ValueOrder.NONE)
                .boxed()
                .toList();
    }

    /** Compares the rows of a table by their numbers. */
    Comparator<Integer> comparator(Table table) {
        Comparator<byte[]> values =
                ValueOrder.of(table.schema().getColumns().get(column).getPrimitiveType());
        Comparator<byte[]> directed = descending ? values.reversed() : values;
        byte[][] byRow = table.columns().get(column).stream()
                .map(row -> row.get(0).value())
                .toArray(byte[][]::new);
        return Comparator.comparing(
                row -> byRow[row], nullsFirst ? Comparator.nullsFirst(directed) : Comparator.nullsLast(directed));
    }
}
