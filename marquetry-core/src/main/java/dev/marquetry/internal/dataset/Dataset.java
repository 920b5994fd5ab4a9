package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.scan.StripePlanner;
import dev.marquetry.internal.dataset.summary.ColumnTotals;
import dev.marquetry.internal.dataset.summary.FileSummary;
import dev.marquetry.internal.dataset.summary.SchemaSummary;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The files of a job as one table. It holds summaries only, so there is nothing to close. */
public final class Dataset implements Source {
    private final Resources resources;
    private final List<FileSummary> files;
    private final SchemaSummary totals;

    private Dataset(Resources resources, List<FileSummary> files, SchemaSummary totals) {
        this.resources = resources;
        this.files = files;
        this.totals = totals;
    }

    public static Dataset open(DatasetRequest request, Resources resources) {
        if (request.where() != null
                || request.sourceColumn() != null
                || !request.columns().isEmpty()) {
            throw Failure.usage("--where, --columns and --source-column are not supported; leave them out");
        }
        List<FileSummary> files = new ArrayList<>();
        SchemaCache schemas = new SchemaCache();
        SchemaSummary totals = null;
        resources.meter().begin(Meter.Phase.OPEN, request.inputs().size());
        for (String input : request.inputs()) {
            FileEntry entry = resources.storage().stat(input);
            if (entry == null) {
                throw Failure.storage(input + " does not exist. Check the path", null);
            }
            try (Arena arena = resources.budget().open();
                    InputFile file = resources.storage().open(entry)) {
                Footer footer = Footer.read(file, arena, schemas);
                if (totals == null) {
                    totals = new SchemaSummary(footer.schema());
                }
                if (!totals.schema().sameColumns(footer.schema())) {
                    throw Failure.unsupported(totals.schema().describeDifference(footer.schema()));
                }
                totals.add(footer);
                files.add(FileSummary.of(entry, footer));
            } catch (Failure failure) {
                throw FileSummary.placed(failure, entry);
            }
            resources.meter().advance(1);
        }
        if (totals == null) {
            throw Failure.usage("there is no input; name a Parquet file");
        }
        return new Dataset(resources, files, totals);
    }

    @Override
    public Schema schema() {
        return totals.schema();
    }

    @Override
    public long rows() {
        return totals.rows();
    }

    @Override
    public ColumnWeight weight(int column) {
        return totals.column(column).weight();
    }

    @Override
    public List<Stripe> stripes(int rows, int threads) {
        return new StripePlanner(files, resources).plan(rows, threads);
    }

    /** The files, then any folders that were given. */
    public List<FileEntry> inputs() {
        List<FileEntry> entries = new ArrayList<>();
        for (FileSummary file : files) {
            entries.add(file.entry());
        }
        return entries;
    }

    public int fileCount() {
        return files.size();
    }

    /** The length of all files. */
    public long bytes() {
        long bytes = 0;
        for (FileSummary file : files) {
            bytes += file.entry().length();
        }
        return bytes;
    }

    public ColumnHistory history(int column) {
        ColumnTotals sum = totals.column(column);
        return new ColumnHistory(sum.codec(), sum.encodings(), sum.bloomFilter(), sum.keyValues());
    }

    /** The longest list of keys that every row group with rows declares. */
    public List<SortingColumn> declaredOrder() {
        return Objects.requireNonNullElse(totals.order(), List.of());
    }
}
