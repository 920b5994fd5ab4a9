package dev.marquetry.internal.parquet.write;

import dev.marquetry.internal.parquet.footer.BoundaryOrder;
import dev.marquetry.internal.parquet.footer.PageSummary;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.write.ValueEncoder.Extremes;
import dev.marquetry.internal.schema.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a chunk's statistics and column index page by page. A chunk with a NaN gets no bounds at all: the format
 * leaves NaN out of them, and readers that order NaN above every number would then skip rows that match.
 */
final class ChunkStatistics {
    /** Bounds in the column index are shortened to this. */
    private static final int PAGE_BOUND_BYTES = 128;

    private final Bounds bounds;
    private final boolean ordered;
    private final boolean countsNans;
    private final List<PageSummary> pages = new ArrayList<>();
    private @Nullable StoredPage previous;
    private @Nullable Extremes extremes;
    private long nullCount;
    private long nanCount;
    private boolean indexable = true;
    private boolean ascending = true;
    private boolean descending = true;

    ChunkStatistics(Column column, Bounds bounds) {
        this.bounds = bounds;
        this.ordered = Bounds.exist(column);
        this.countsNans = column.order().isFloatingPoint();
    }

    void addPage(int size, int rows, int entries, int values, Extremes found) {
        nullCount += entries - values;
        nanCount += found.nanCount();
        byte[] min = null;
        byte[] max = null;
        if (values > 0 && hasBounds()) {
            extremes = extremes == null
                    ? found
                    : new Extremes(
                            bounds.compare(found.min(), extremes.min()) < 0 ? found.min() : extremes.min(),
                            bounds.compare(found.max(), extremes.max()) > 0 ? found.max() : extremes.max(),
                            0);
            min = bounds.lower(found.min(), PAGE_BOUND_BYTES);
            max = bounds.upper(found.max(), PAGE_BOUND_BYTES);
            if (min == null || max == null) {
                indexable = false;
            } else {
                follow(new StoredPage(found, min, max));
            }
        }
        pages.add(new PageSummary(
                size, rows, values == 0, entries - values, countsNans ? found.nanCount() : -1, min, max));
    }

    List<PageSummary> pages() {
        return pages;
    }

    /** How the pages' bounds are ordered, or null if the chunk cannot have a column index. */
    @Nullable
    BoundaryOrder boundaryOrder() {
        if (!hasBounds() || !indexable) {
            return null;
        }
        return ascending ? BoundaryOrder.ASCENDING : descending ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
    }

    Statistics statistics() {
        long nans = countsNans ? nanCount : -1;
        if (extremes != null && hasBounds()) {
            byte[] min = bounds.lower(extremes.min(), BinaryBounds.LONGEST);
            byte[] max = bounds.upper(extremes.max(), BinaryBounds.LONGEST);
            if (min != null && max != null) {
                return new Statistics(
                        min,
                        max,
                        bounds.isExact(extremes.min(), BinaryBounds.LONGEST),
                        bounds.isExact(extremes.max(), BinaryBounds.LONGEST),
                        nullCount,
                        nans);
            }
        }
        return new Statistics(null, null, false, false, nullCount, nans);
    }

    private boolean hasBounds() {
        return ordered && nanCount == 0;
    }

    private void follow(StoredPage page) {
        if (previous != null) {
            int byMin = bounds.compareStored(previous.found.min(), previous.min, page.found.min(), page.min);
            int byMax = bounds.compareStored(previous.found.max(), previous.max, page.found.max(), page.max);
            ascending &= byMin <= 0 && byMax <= 0;
            descending &= byMin >= 0 && byMax >= 0;
        }
        previous = page;
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record StoredPage(Extremes found, byte[] min, byte[] max) {}
}
