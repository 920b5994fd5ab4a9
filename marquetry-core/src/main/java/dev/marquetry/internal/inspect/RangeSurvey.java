package dev.marquetry.internal.inspect;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The second pass over consecutive files, which reads the statistics of a few columns. */
final class RangeSurvey implements FooterPass.Part<RangeSurvey>, Serializable {
    private static final long serialVersionUID = 1;

    /** The most row groups whose ranges are kept. */
    private static final int SAMPLE = 1024;

    /** 2^64 over the golden ratio. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final transient List<Target> targets;
    private final transient SchemaCache schemas;
    private final long stride;

    final List<ColumnSurvey> columns = new ArrayList<>();
    final Damage damage = new Damage();

    /** A file, the row groups before it, and the number that each chosen column has in it. */
    private record Target(FileEntry entry, long firstRowGroup, List<Integer> stored) {}

    private RangeSurvey(List<Target> targets, List<Integer> chosen, long stride, SchemaCache schemas) {
        this.targets = targets;
        this.schemas = schemas;
        this.stride = stride;
        for (int column : chosen) {
            columns.add(new ColumnSurvey(column));
        }
    }

    static RangeSurvey run(Dataset dataset, List<Integer> chosen, SchemaCache schemas, Resources resources) {
        List<Target> targets = new ArrayList<>();
        List<Integer> previous = List.of();
        long total = 0;
        for (DataFile file : dataset.files()) {
            List<Integer> stored = new ArrayList<>();
            chosen.forEach(column -> stored.add(dataset.storedColumn(file, column)));
            previous = stored.equals(previous) ? previous : stored;
            targets.add(new Target(file.entry(), total, previous));
            total += file.rowGroups();
        }
        return run(targets, chosen, Math.max(1, (total + SAMPLE - 1) / SAMPLE), schemas, resources);
    }

    private static RangeSurvey run(
            List<Target> targets, List<Integer> chosen, long stride, SchemaCache schemas, Resources resources) {
        if (resources.scheduler() != null) {
            return FooterPass.spread(
                    targets,
                    resources,
                    (some, first, own) -> run(some, chosen, stride, new SchemaCache(), own),
                    FooterPass::joined);
        }
        List<FileEntry> files = new ArrayList<>();
        targets.forEach(target -> files.add(target.entry));
        return FooterPass.run(files, resources, () -> new RangeSurvey(targets, chosen, stride, schemas));
    }

    @Override
    public void read(int index, FileEntry entry, InputFile file, Arena arena) {
        Footer footer = Footer.read(file, arena, schemas);
        Target target = targets.get(index);
        for (int i = 0; i < columns.size(); i++) {
            ColumnSurvey column = columns.get(i);
            int stored = target.stored.get(i);
            if (stored < 0) {
                column.addAbsent(footer.rowGroupCount(), footer.rowCount());
                continue;
            }
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                long number = target.firstRowGroup + rowGroup;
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
