package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Input;
import dev.marquetry.internal.engine.DerivedColumn;
import dev.marquetry.internal.hilbert.HilbertKey;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order of a rewrite's rows within each partition. Its columns need not be written. */
final class RowOrder {
    private final List<Term> terms = new ArrayList<>();
    private final List<Column> unwritten;
    private final int chosenColumns;

    /** A sort key with its columns found: one, or those of a Hilbert curve. */
    private record Term(List<Column> columns, boolean hilbert, boolean descending, boolean nullsFirst) {
        Column column() {
            return columns.get(0);
        }
    }

    /** Without sort keys, a compaction merges its input in the order that all of it declares. */
    RowOrder(RewriteSettings settings, Input input, Partitioning partitioning, Resources resources) {
        Input source = input.withSortKeys(settings.sortColumns());
        List<Column> columns = source.schema().columns();
        this.chosenColumns = input.schema().columns().size();
        this.unwritten = columns.subList(chosenColumns, columns.size());
        for (KeySetting key : settings.sortKeys()) {
            List<Column> found = new ArrayList<>();
            for (String name : key.columns()) {
                found.add(source.sortKey(name));
            }
            terms.add(new Term(found, key.hilbert(), key.descending(), key.nullsFirst()));
        }
        if (terms.isEmpty() && settings.folder().partitionKeys() == null && input instanceof Dataset dataset) {
            for (SortingColumn key : DeclaredOrder.of(dataset, resources)) {
                terms.add(new Term(List.of(columns.get(key.column())), false, key.descending(), key.nullsFirst()));
            }
        }
        // A key orders nothing if it came before, or is the same throughout each partition.
        Set<Integer> seen = new HashSet<>();
        terms.removeIf(term -> !term.hilbert
                && (!seen.add(term.column().index())
                        || partitioning.leavesFiles(term.column().index())));
    }

    boolean isEmpty() {
        return terms.isEmpty();
    }

    /** Whether {@link #addKeys} depends on the rows. */
    boolean samplesRows() {
        for (Term term : terms) {
            if (term.hilbert) {
                return true;
            }
        }
        return false;
    }

    /** The columns that are read only for this order. They follow the chosen ones. */
    List<Column> unwritten() {
        return unwritten;
    }

    /** As much of the order as the output can be checked for, as a user would type it. */
    List<KeySetting> checkable(List<String> notes) {
        List<KeySetting> order = new ArrayList<>();
        for (Term term : terms) {
            List<String> names = new ArrayList<>();
            term.columns.forEach(column -> names.add(ColumnNames.quote(column.path())));
            if (!term.hilbert && !isWritten(term.column())) {
                notes.add("the order from " + names.get(0) + " on is not checked, since that column is not written");
                break;
            }
            order.add(new KeySetting(names, term.hilbert, term.descending, term.nullsFirst));
        }
        return order;
    }

    /**
     * The order that row groups declare. It stops at a curve, at a column that is not written, and at INT96, which has
     * no order in a file that all readers accept.
     *
     * @param sources the input's number for each column of the files
     */
    List<SortingColumn> declared(List<Integer> sources) {
        List<SortingColumn> order = new ArrayList<>();
        for (Term term : terms) {
            if (term.hilbert || !isWritten(term.column()) || term.column().order() == SortOrder.INT96) {
                break;
            }
            order.add(new SortingColumn(sources.indexOf(term.column().index()), term.descending, term.nullsFirst));
        }
        return order;
    }

    /** Adds this order to a plan's keys and derived columns. For a Hilbert key, this reads its columns once. */
    void addKeys(List<Key> keys, List<DerivedColumn> derived, Source source, Resources resources) {
        for (Term term : terms) {
            if (term.hilbert) {
                int curve = source.schema().columns().size() + derived.size();
                keys.add(new Key(curve, SortOrder.SIGNED, term.descending, term.nullsFirst));
                derived.add(HilbertKey.of(term.columns, source, resources));
            } else {
                keys.add(new Key(term.column().index(), term.column().order(), term.descending, term.nullsFirst));
            }
        }
    }

    private boolean isWritten(Column column) {
        return column.index() < chosenColumns;
    }
}
