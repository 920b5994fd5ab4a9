package dev.marquetry.internal.verify;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order that a row group declares. The format gives none to repeated columns or to NaN, so neither can break it. */
record RowGroupOrder(Schema schema, List<Key> keys) {
    static RowGroupOrder of(Footer footer, int rowGroup) {
        List<Key> keys = new ArrayList<>();
        for (SortingColumn declared : footer.sortingColumns(rowGroup)) {
            Column column = footer.schema().column(declared.column());
            if (column.maxRepetition() > 0 || column.order() == SortOrder.UNDEFINED) {
                break;
            }
            keys.add(new Key(column.index(), column.order(), declared.descending(), declared.nullsFirst()));
        }
        return new RowGroupOrder(footer.schema(), keys);
    }

    /** Reads the keys of a row group to check them. */
    static @Nullable Remark check(InputFile file, Footer footer, int rowGroup, Resources resources) {
        RowGroupOrder order = of(footer, rowGroup);
        if (order.keys.isEmpty()) {
            return null;
        }
        long bytes = 0;
        for (Key key : order.keys) {
            bytes += footer.chunk(rowGroup, key.column()).uncompressedSize();
        }
        long rows = footer.rowCount(rowGroup);
        return resources.workers().<@Nullable Remark>shrinking(Blocks.rows(bytes, rows), blockRows -> {
            try (Arena arena = resources.budget().open()) {
                OrderScan scan = order.newScan(blockRows, arena);
                scan.scan(
                        key -> BlockReader.open(Chunk.of(file, footer, rowGroup, key.column()), null, resources, arena),
                        rows,
                        resources.workers());
                return order.judge(scan);
            }
        });
    }

    /** Only for an order that has keys. */
    OrderScan newScan(int blockRows, Arena arena) {
        return new OrderScan(schema, keys, true, row -> false, blockRows, arena);
    }

    /** What is wrong, once a scan has seen every row; else null. */
    @Nullable
    Remark judge(OrderScan scan) {
        OrderScan.Disorder disorder = scan.disorder();
        return disorder == null
                ? null
                : Remark.about(
                        Remark.Kind.METADATA,
                        schema.column(disorder.key().column()),
                        "breaks the order that sorting_columns declares, at row " + disorder.row());
    }
}
