package dev.marquetry.internal.inspect;

import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.schema.Column;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the row groups of consecutive files say of one column. The counts are of all; the ranges are a sample. */
public final class ColumnSurvey implements Serializable {
    private static final long serialVersionUID = 1;

    /** The bounds of a row group, which is numbered across all files. */
    record Range(long rowGroup, long rows, BigDecimal least, BigDecimal greatest) {}

    private final int column;
    private final List<Range> sample = new ArrayList<>();
    private long uncompressedBytes;
    private long nulls;
    private boolean nullsUnknown;
    private long rowGroups;
    private long bounded;
    private long unbounded;
    private @Nullable Bound least;
    private @Nullable Bound greatest;

    ColumnSurvey(int column) {
        this.column = column;
    }

    void addChunk(Column stored, ChunkMetadata chunk, long rowGroup, long rows, boolean sampled) {
        Statistics statistics = chunk.statistics();
        long nullCount = statistics == null ? -1 : Math.min(statistics.nullCount(), chunk.valueCount());
        rowGroups++;
        uncompressedBytes += chunk.uncompressedSize();
        nulls += Math.max(0, nullCount);
        nullsUnknown |= nullCount < 0 && stored.maxDefinition() > 0 && rows > 0;
        if (rows == 0 || nullCount == chunk.valueCount()) {
            return;
        }
        byte[] min = statistics == null ? null : statistics.min();
        byte[] max = statistics == null ? null : statistics.max();
        Bound low = min == null ? null : new Bound(stored, min);
        Bound high = max == null ? null : new Bound(stored, max);
        if (low == null || high == null || low.point().compareTo(high.point()) > 0) {
            unbounded++;
            return;
        }
        bounded++;
        widen(low, high);
        if (sampled) {
            sample.add(new Range(rowGroup, rows, low.point(), high.point()));
        }
    }

    /** A file that lacks the column. */
    void addAbsent(long fileRowGroups, long rows) {
        rowGroups += fileRowGroups;
        nulls += rows;
    }

    void append(ColumnSurvey next) {
        sample.addAll(next.sample);
        uncompressedBytes += next.uncompressedBytes;
        nulls += next.nulls;
        nullsUnknown |= next.nullsUnknown;
        rowGroups += next.rowGroups;
        bounded += next.bounded;
        unbounded += next.unbounded;
        if (next.least != null && next.greatest != null) {
            widen(next.least, next.greatest);
        }
    }

    private void widen(Bound low, Bound high) {
        least = least == null || low.point().compareTo(least.point()) < 0 ? low : least;
        greatest = greatest == null || high.point().compareTo(greatest.point()) > 0 ? high : greatest;
    }

    /** Its number in the dataset. */
    public int column() {
        return column;
    }

    public long uncompressedBytes() {
        return uncompressedBytes;
    }

    /** Or -1, if a row group does not tell. */
    public long nulls() {
        return nullsUnknown ? -1 : nulls;
    }

    /** The row groups that have values, but no bounds that can be trusted. */
    public long unbounded() {
        return unbounded;
    }

    public @Nullable String least() {
        return least == null ? null : least.text();
    }

    public @Nullable String greatest() {
        return greatest == null ? null : greatest.text();
    }

    public Overlap overlap() {
        return least == null || greatest == null
                ? new Overlap(List.of(), rowGroups == 0 ? 0 : (double) unbounded / rowGroups, 0)
                : Overlap.of(sample, least.point(), greatest.point(), bounded, unbounded, rowGroups);
    }
}
