package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.parquet.footer.SchemaBytes;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Schema;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Totals over the files that share a schema and a record of partition keys. */
public final class SchemaSummary implements Serializable {
    private static final long serialVersionUID = 1;

    private final String partitionRecord;
    private final ColumnTotals[] columns;
    private final TreeMap<Integer, String> refusals;
    private transient Schema schema;
    private transient @Nullable List<SortingColumn> order;

    SchemaSummary(
            Schema schema,
            String partitionRecord,
            ColumnTotals[] columns,
            @Nullable List<SortingColumn> order,
            Map<Integer, String> refusals) {
        this.schema = schema;
        this.partitionRecord = partitionRecord;
        this.columns = columns;
        this.order = order;
        this.refusals = new TreeMap<>(refusals);
    }

    public Schema schema() {
        return schema;
    }

    /** The value of the footer key {@link FooterKeys#PARTITION_KEY}; empty if there is none. */
    public String partitionRecord() {
        return partitionRecord;
    }

    public ColumnTotals column(int column) {
        return columns[column];
    }

    /** The keys that all row groups declare, or null if there are no rows. */
    public @Nullable List<SortingColumn> order() {
        return order;
    }

    /** Why a column cannot be rewritten, or null if it can. */
    public @Nullable String refusal(int column) {
        return refusals.get(column);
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

    List<Object> identity() {
        return List.of(schema, partitionRecord);
    }

    void add(SchemaSummary other) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].add(other.columns[column]);
        }
        order = commonOrder(order, other.order);
        for (Map.Entry<Integer, String> refusal : other.refusals.entrySet()) {
            refusals.putIfAbsent(refusal.getKey(), refusal.getValue());
        }
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(SchemaBytes.encode(schema));
        out.writeInt(order == null ? -1 : order.size());
        for (SortingColumn key : order == null ? List.<SortingColumn>of() : order) {
            out.writeInt(key.column());
            out.writeBoolean(key.descending());
            out.writeBoolean(key.nullsFirst());
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        schema = SchemaBytes.decode((byte[]) in.readObject());
        int count = in.readInt();
        List<SortingColumn> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            keys.add(new SortingColumn(in.readInt(), in.readBoolean(), in.readBoolean()));
        }
        order = count < 0 ? null : keys;
    }
}
