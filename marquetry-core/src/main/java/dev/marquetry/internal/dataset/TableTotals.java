package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.summary.ColumnTotals;
import dev.marquetry.internal.dataset.summary.SchemaSummary;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the footers of a table's files add up to, in the table's column numbers. */
final class TableTotals {
    /** Past this, the paths of all files will not fit a shared dictionary. */
    private static final long SHAREABLE_PATH_BYTES = 1 << 20;

    private static final int CODE_BYTES = 2;

    private final Schema schema;
    private final List<Family> families;
    private final long rows;

    /** What a row of the source column takes in memory. */
    private final long pathBytes;

    TableTotals(Schema schema, List<Family> families, List<DataFile> files) {
        long allRows = 0;
        long allPaths = 0;
        for (DataFile file : files) {
            allRows += file.rows();
            allPaths += file.entry().location().length();
            if (allRows < 0) {
                throw Failure.corrupt("the files declare more rows than can be counted");
            }
        }
        this.schema = schema;
        this.families = families;
        this.rows = allRows;
        this.pathBytes = allPaths > SHAREABLE_PATH_BYTES ? allPaths / files.size() + Integer.BYTES : CODE_BYTES;
    }

    ColumnHistory history(int column) {
        ColumnTotals sum = sum(column);
        return new ColumnHistory(sum.codec(), sum.encodings(), sum.bloomFilter(), sum.keyValues());
    }

    /** The share of a column that so many of the table's rows have. */
    ColumnWeight weight(int index, long someRows) {
        ColumnTotals stored = sum(index);
        Column column = schema.column(index);
        long entries = stored.entries();
        long bytes = Shape.of(column).binary() ? stored.binaryBytes() : entries * Math.max(1, column.typeLength());
        for (Family family : families) {
            if (family.storedColumn(index) < 0) {
                boolean path = family.origins().get(index) instanceof Origin.FilePath;
                entries += family.rows();
                bytes += family.rows() * (path ? pathBytes : CODE_BYTES);
            }
        }
        double share = (double) someRows / Math.max(1, rows);
        return new ColumnWeight(
                Math.round(entries * share),
                Math.round(bytes * share),
                Math.round(stored.storedBytes() * share),
                stored.largestChunk());
    }

    /** The longest list of keys that every row group with rows declares. */
    List<SortingColumn> order() {
        List<SortingColumn> common = null;
        for (Family family : families) {
            List<SortingColumn> declared = family.totals().order();
            if (declared != null) {
                common = SchemaSummary.commonOrder(common, SortingColumn.renumber(declared, family::tableColumn));
            }
        }
        return common == null ? List.of() : common;
    }

    /** Over the files that store the column. */
    private ColumnTotals sum(int column) {
        ColumnTotals sum = new ColumnTotals();
        Set<SchemaSummary> counted = new HashSet<>();
        for (Family family : families) {
            int stored = family.storedColumn(column);
            if (stored >= 0 && counted.add(family.totals())) {
                sum.add(family.totals().column(stored));
            }
        }
        return sum;
    }
}
