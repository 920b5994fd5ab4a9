package dev.marquetry.internal.job;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.read.StoredBound;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;

/**
 * The order that a compaction keeps. Files that all declare one are merged in it. A lone file keeps its rows where they
 * are, so its claim, which covers only each row group, is taken up only as far as its row groups follow one another.
 */
final class DeclaredOrder {
    private DeclaredOrder() {}

    /** How two neighbouring row groups meet in the first key. */
    private enum Boundary {
        APART,
        /** Their statistics cannot show whether the later keys continue across it. */
        TIED,
        OUT_OF_ORDER
    }

    static List<SortingColumn> of(Dataset dataset, Resources resources) {
        List<SortingColumn> order = new ArrayList<>();
        for (SortingColumn key : dataset.declaredOrder()) {
            Column column = dataset.schema().column(key.column());
            if (column.maxRepetition() > 0 || column.order() == SortOrder.UNDEFINED) {
                break;
            }
            order.add(key);
        }
        if (order.isEmpty() || dataset.fileCount() != 1) {
            return order;
        }
        try (Arena arena = resources.budget().open();
                InputFile file = resources.storage().open(dataset.files().get(0).entry())) {
            return heldThroughout(order, Footer.read(file, arena), arena);
        }
    }

    private static List<SortingColumn> heldThroughout(List<SortingColumn> order, Footer footer, Arena arena) {
        boolean tied = false;
        int previous = -1;
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            if (footer.rowCount(rowGroup) > 0) {
                SortingColumn key = footer.sortingColumns(rowGroup).get(0);
                Column column = footer.schema().column(key.column());
                Boundary boundary = previous < 0
                        ? Boundary.APART
                        : between(
                                footer.chunk(previous, key.column()),
                                footer.chunk(rowGroup, key.column()),
                                column,
                                key,
                                arena);
                if (boundary == Boundary.OUT_OF_ORDER) {
                    return List.of();
                }
                tied |= boundary == Boundary.TIED;
                previous = rowGroup;
            }
        }
        return tied ? List.of(order.get(0)) : order;
    }

    private static Boundary between(
            ChunkMetadata earlier, ChunkMetadata later, Column column, SortingColumn key, Arena parent) {
        Statistics first = earlier.statistics();
        Statistics second = later.statistics();
        if (first == null || second == null) {
            return Boundary.OUT_OF_ORDER;
        }
        // Where the nulls go, a chunk of only nulls may stand beside any; on the other side there must be none.
        if (key.nullsFirst() ? first.nullCount() == earlier.valueCount() : second.nullCount() == later.valueCount()) {
            return (key.nullsFirst() ? second : first).nullCount() == 0 ? Boundary.APART : Boundary.TIED;
        }
        byte[] end = key.descending() ? first.min() : first.max();
        byte[] start = key.descending() ? second.max() : second.min();
        if (end == null || start == null || (key.nullsFirst() ? second : first).nullCount() != 0) {
            return Boundary.OUT_OF_ORDER;
        }
        try (Arena arena = parent.open()) {
            Vector left = Vector.of(StoredBound.of(column, end, arena), arena);
            Vector right = Vector.of(StoredBound.of(column, start, arena), arena);
            int sign = new Key(0, column.order(), key.descending(), key.nullsFirst()).compare(left, 0, right, 0);
            return sign < 0 ? Boundary.APART : sign == 0 ? Boundary.TIED : Boundary.OUT_OF_ORDER;
        }
    }
}
