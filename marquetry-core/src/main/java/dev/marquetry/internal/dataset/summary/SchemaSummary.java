package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Totals over the files of one schema. */
public final class SchemaSummary {
    private final Schema schema;
    private final ColumnTotals[] columns;
    private long rows;
    private @Nullable List<SortingColumn> order;

    public SchemaSummary(Schema schema) {
        this.schema = schema;
        this.columns = new ColumnTotals[schema.columns().size()];
        Arrays.setAll(columns, column -> new ColumnTotals());
    }

    public void add(Footer footer) {
        rows += footer.rowCount();
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            if (footer.rowCount(rowGroup) > 0) {
                order = commonOrder(order, footer.sortingColumns(rowGroup));
                for (int column = 0; column < columns.length; column++) {
                    columns[column].add(schema.column(column), footer.chunk(rowGroup, column));
                }
            }
        }
    }

    public Schema schema() {
        return schema;
    }

    public long rows() {
        return rows;
    }

    public ColumnTotals column(int column) {
        return columns[column];
    }

    /** The keys that all row groups declare, or null if there are no rows. */
    public @Nullable List<SortingColumn> order() {
        return order;
    }

    /** The common prefix of two orders, where null agrees with anything. */
    public static @Nullable List<SortingColumn> commonOrder(
            @Nullable List<SortingColumn> first, @Nullable List<SortingColumn> second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        int length = 0;
        while (length < Math.min(first.size(), second.size()) && same(first.get(length), second.get(length))) {
            length++;
        }
        return length == first.size() ? first : List.copyOf(first.subList(0, length));
    }

    /** A record's own equals takes tens of milliseconds to link. */
    private static boolean same(SortingColumn first, SortingColumn second) {
        return first.column() == second.column()
                && first.descending() == second.descending()
                && first.nullsFirst() == second.nullsFirst();
    }
}
