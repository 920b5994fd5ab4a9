package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.ScanFilter;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.filter.Stretch;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a filter makes of files by skipping as a scan would. It reads footers and indexes, but no data page. */
final class FooterSurvey {
    private final ScanFilter filter;
    private final SchemaCache schemas;
    private final Resources resources;

    /** {@code certainRows} are those that metadata proves to match. */
    record Finding(FilterCost cost, long certainRows) {}

    FooterSurvey(ScanFilter filter, SchemaCache schemas, Resources resources) {
        this.filter = filter;
        this.schemas = schemas;
        this.resources = resources;
    }

    /** One finding for each of {@code files}, then for each file that is ruled out already. */
    List<Finding> run(List<DataFile> files, List<FileEntry> filteredOut) {
        Finding[] findings = new Finding[files.size() + filteredOut.size()];
        List<FileEntry> entries = new ArrayList<>();
        files.forEach(file -> entries.add(file.entry()));
        entries.addAll(filteredOut);
        try (FileQueue queue = FileQueue.forFooters(entries, resources)) {
            resources.workers().forEachWithinBudget(findings.length, index -> {
                DataFile file = index < files.size() ? files.get(index) : null;
                FileEntry entry = entries.get(index);
                try (Arena arena = resources.budget().open();
                        InputFile input = queue.open(entry)) {
                    findings[index] = survey(file, input, Footer.read(input, arena, schemas), arena);
                } catch (Failure failure) {
                    throw Summariser.placed(failure, entry);
                }
            });
        }
        return List.of(findings);
    }

    private Finding survey(@Nullable DataFile file, InputFile input, Footer footer, Arena arena) {
        Condition condition = file == null ? Condition.Constant.FALSE : filter.inFile(file);
        FilterCost.Amount read = FilterCost.Amount.NONE;
        FilterCost.Amount total = new FilterCost.Amount(1, 0, 0, 0);
        long certainRows = 0;
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            resources.workers().checkStopped();
            long bytes = 0;
            for (Column column : footer.schema().columns()) {
                bytes += footer.chunk(rowGroup, column.index()).compressedSize();
            }
            Stretch whole = new Stretch(0, footer.rowCount(rowGroup), condition);
            List<Stretch> candidates = file == null
                    ? List.of()
                    : ScanFilter.skipping(file, input, footer, arena).candidates(rowGroup, whole, arena);
            long rows = 0;
            for (Stretch stretch : candidates) {
                rows += stretch.rows();
                certainRows += stretch.condition() == Condition.Constant.TRUE ? stretch.rows() : 0;
            }
            total = total.plus(new FilterCost.Amount(0, 1, whole.rows(), bytes));
            if (rows > 0) {
                read = read.plus(new FilterCost.Amount(1 - read.files(), 1, rows, bytes));
            }
        }
        return new Finding(new FilterCost(read, total), certainRows);
    }
}
