package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;

/** The second pass over consecutive files, which reads the statistics of a few columns. */
final class RangeSurvey implements FooterPass.Part<RangeSurvey> {
    /** The most row groups whose ranges are kept. */
    private static final int SAMPLE = 1024;

    /** 2^64 over the golden ratio. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final Dataset dataset;
    private final SchemaCache schemas;
    private final long[] firstRowGroups;
    private final long stride;

    final List<ColumnSurvey> columns = new ArrayList<>();
    final Damage damage = new Damage();

    private RangeSurvey(Dataset dataset, List<Integer> chosen, long[] firstRowGroups, SchemaCache schemas) {
        this.dataset = dataset;
        this.schemas = schemas;
        this.firstRowGroups = firstRowGroups;
        this.stride = Math.max(1, (firstRowGroups[firstRowGroups.length - 1] + SAMPLE - 1) / SAMPLE);
        for (int column : chosen) {
            columns.add(new ColumnSurvey(column));
        }
    }

    /** {@code rowGroups} has the count of each file. */
    static RangeSurvey run(
            Dataset dataset, List<Integer> chosen, List<Integer> rowGroups, SchemaCache schemas, Resources resources) {
        long[] firstRowGroups = new long[rowGroups.size() + 1];
        for (int file = 0; file < rowGroups.size(); file++) {
            firstRowGroups[file + 1] = firstRowGroups[file] + rowGroups.get(file);
        }
        return FooterPass.run(
                dataset.inputs().subList(0, dataset.fileCount()),
                resources,
                () -> new RangeSurvey(dataset, chosen, firstRowGroups, schemas));
    }

    @Override
    public void read(int index, FileEntry entry, InputFile file, Arena arena) {
        Footer footer = Footer.read(file, arena, schemas);
        for (ColumnSurvey column : columns) {
            int stored = dataset.storedColumn(dataset.files().get(index), column.column());
            if (stored < 0) {
                column.addAbsent(footer.rowGroupCount(), footer.rowCount());
                continue;
            }
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                long number = firstRowGroups[index] + rowGroup;
                column.addChunk(
                        footer.schema().column(stored),
                        footer.chunk(rowGroup, stored),
                        number,
                        footer.rowCount(rowGroup),
                        isSampled(number));
            }
        }
    }

    /** One of each stride, at a place that varies, so that files of equal length do not all give the same one. */
    private boolean isSampled(long rowGroup) {
        return rowGroup % stride == Math.multiplyHigh((rowGroup / stride * SCATTER) >>> 1, 2 * stride);
    }

    @Override
    public void fail(FileEntry entry, Failure failure) {
        damage.add(entry, failure);
    }

    @Override
    public void append(RangeSurvey next) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(next.columns.get(i));
        }
        damage.add(next.damage);
    }
}
