package dev.marquetry.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Rows as a file stores them, bit for bit: for each leaf column, for each row, its entries. */
public record Table(MessageType schema, List<List<List<Entry>>> columns) {
    /** Gives a value, or null, by row. */
    public interface Values extends IntFunction<byte[]> {}

    /** A table of columns that do not repeat, declared like {@code required int32 a; optional binary b (STRING);}. */
    public static Table flat(String fields, int rows, Values... values) {
        MessageType schema = parse(fields);
        List<List<List<Entry>>> columns = new ArrayList<>();
        for (ColumnDescriptor column : schema.getColumns()) {
            int defined = column.getMaxDefinitionLevel();
            columns.add(IntStream.range(0, rows)
                    .mapToObj(values[columns.size()])
                    .map(value -> List.of(new Entry(0, value == null ? defined - 1 : defined, value)))
                    .toList());
        }
        return new Table(schema, columns);
    }

    public static MessageType parse(String fields) {
        return MessageTypeParser.parseMessageType("message table {" + fields + "}");
    }

    public int rows() {
        return columns.get(0).size();
    }

    public Table slice(int from, int to) {
        return new Table(
                schema, columns.stream().map(rows -> rows.subList(from, to)).toList());
    }

    public Table select(List<Integer> order) {
        return new Table(
                schema,
                columns.stream()
                        .map(rows -> order.stream().map(rows::get).toList())
                        .toList());
    }

    public Table sorted(List<OrderBy> keys) {
        return select(order(keys));
    }

    /** The row numbers in the stable order of some keys, by the JDK's merge sort. */
    public List<Integer> order(List<OrderBy> keys) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows()).boxed().toList());
        List<OrderBy> lastFirst = new ArrayList<>(keys);
        Collections.reverse(lastFirst);
        lastFirst.forEach(key -> order.sort(key.comparator(this)));
        return order;
    }

    /** Fails at the first row that differs. */
    public void assertSameRows(Table expected) {
        assertThat(schema.getColumns()).isEqualTo(expected.schema.getColumns());
        for (int column = 0; column < columns.size(); column++) {
            List<List<Entry>> found = columns.get(column);
            List<List<Entry>> wanted = expected.columns.get(column);
            assertThat(found.size()).as("rows").isEqualTo(wanted.size());
            for (int row = 0; row < found.size(); row++) {
                if (!found.get(row).equals(wanted.get(row))) {
                    assertThat(found.get(row))
                            .as("row %d of %s", row, schema.getColumns().get(column))
                            .isEqualTo(wanted.get(row));
                }
            }
        }
    }

    @Override
    public String toString() {
        return rows() + " rows of " + schema;
    }
}
