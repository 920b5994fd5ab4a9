package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.summary.FooterDigest;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.footer.ChunkOutline;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.PhysicalType;
import dev.marquetry.internal.schema.Schema;
import java.util.List;

/** Takes the totals of one footer, in the same pass that summarises it. */
final class FileSurvey implements FooterOutline.Visitor {
    private final Totals totals = new Totals();
    private final FooterDigest digest;
    private final long fileLength;
    private int[] widths = {};
    private String writer = "";
    private long rowGroupBytes;
    private long storedBytes;

    FileSurvey(FooterDigest digest, long fileLength) {
        this.digest = digest;
        this.fileLength = fileLength;
    }

    Totals totals() {
        return totals;
    }

    @Override
    public void schema(Schema schema) {
        digest.schema(schema);
        widths = new int[schema.columns().size()];
        for (Column column : schema.columns()) {
            widths[column.index()] = column.type() == PhysicalType.BOOLEAN ? 1 : column.typeLength();
        }
    }

    @Override
    public void chunk(int column, ChunkOutline chunk) {
        digest.chunk(column, chunk);
        totals.addChunk(chunk, widths[column]);
        rowGroupBytes += chunk.compressedSize();
    }

    @Override
    public void rowGroup(long rows, List<SortingColumn> order) {
        digest.rowGroup(rows, order);
        totals.addRowGroup(rows, rowGroupBytes);
        storedBytes += rowGroupBytes;
        rowGroupBytes = 0;
        if (storedBytes > fileLength) {
            throw Failure.corrupt("the footer declares more data than the file's " + fileLength + " bytes can hold");
        }
    }

    @Override
    public void writer(String createdBy) {
        writer = createdBy;
    }

    /** An Arrow schema takes 100 KB at 1,200 columns, and only a rewrite needs it. */
    @Override
    public String onlyKey() {
        return FooterKeys.PARTITION_KEY;
    }

    @Override
    public void end(List<KeyValue> keyValues, long openBytes) {
        digest.end(keyValues, openBytes);
        totals.addFiles(writer, 1);
    }
}
