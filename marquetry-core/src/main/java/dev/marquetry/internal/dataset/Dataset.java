package dev.marquetry.internal.dataset;

import dev.marquetry.internal.dataset.listing.Listing;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.Scan;
import dev.marquetry.internal.dataset.summary.ColumnTotals;
import dev.marquetry.internal.dataset.summary.Summariser;
import dev.marquetry.internal.dataset.summary.Summary;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The files of a job as one table. It holds summaries only, so there is nothing to close. Immutable. */
public final class Dataset implements Source {
    private final Whole whole;
    private final List<DataFile> files;
    private final long rows;

    /** What a dataset shares with its parts. */
    private record Whole(
            Table table,
            Projection projection,
            List<FileEntry> folders,
            FooterKeys footerKeys,
            SchemaCache schemas,
            Resources resources) {}

    private Dataset(Whole whole, List<DataFile> files) {
        long sum = 0;
        for (DataFile file : files) {
            sum += file.rows();
        }
        this.whole = whole;
        this.files = List.copyOf(files);
        this.rows = sum;
    }

    /** Lists the inputs and reads their footers. Whatever metadata shows to be wrong is refused here. */
    public static Dataset open(DatasetRequest request, Resources resources) {
        Listing.Result listing = Listing.list(request.inputs(), resources.storage(), resources.workers());
        SchemaCache schemas = new SchemaCache();
        Summary summary = Summariser.summarise(listing.entries(), schemas, resources);
        Dataset dataset = unchecked(request, listing, summary, schemas, resources);
        List<String> refusals = dataset.refusals();
        if (!refusals.isEmpty()) {
            throw Failure.unsupported(refusals.get(0));
        }
        return dataset;
    }

    /** A dataset of files that are already summarised. Its rows may be read only if it has no {@link #refusals}. */
    public static Dataset unchecked(
            DatasetRequest request, Listing.Result listing, Summary summary, SchemaCache schemas, Resources resources) {
        if (request.where() != null) {
            throw Failure.usage("--where is not supported; leave it out");
        }
        Table table = new Table(listing.files(), summary, request.sourceColumn());
        Projection projection = Projection.of(table.schema(), request.columns(), request.sourceColumn() != null);
        return new Dataset(
                new Whole(table, projection, listing.folders(), summary.footerKeys(), schemas, resources),
                table.files());
    }

    /**
     * Some of {@link #files}, in the order given. The part keeps the schema, keys, history and declared order of the
     * whole, and weighs its share by rows, so making one reads nothing.
     */
    public Dataset only(List<DataFile> chosen) {
        return new Dataset(whole, chosen);
    }

    @Override
    public Schema schema() {
        return whole.projection.schema();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public ColumnWeight weight(int column) {
        ColumnWeight all = whole.table.weight(whole.projection.columns()[column]);
        double share = (double) rows / Math.max(1, whole.table.rows());
        return new ColumnWeight(
                Math.round(all.entries() * share),
                Math.round(all.decodedBytes() * share),
                Math.round(all.storedBytes() * share),
                all.largestChunk());
    }

    @Override
    public List<Stripe> stripes(int stripeRows, int threads) {
        Scan scan = new Scan(whole.table.schema(), whole.projection.columns(), whole.schemas, whole.resources);
        return scan.stripes(files, stripeRows, threads);
    }

    /** In the order of their rows. */
    public List<DataFile> files() {
        return files;
    }

    /** The files, then any folders that were given. */
    public List<FileEntry> inputs() {
        List<FileEntry> entries = new ArrayList<>();
        for (DataFile file : files) {
            entries.add(file.entry());
        }
        entries.addAll(whole.folders);
        return entries;
    }

    public int fileCount() {
        return files.size();
    }

    /** The length of all files. */
    public long bytes() {
        long bytes = 0;
        for (DataFile file : files) {
            bytes += file.entry().length();
        }
        return bytes;
    }

    /** Why columns cannot be read: the files disagree on them, or a rewrite would spoil their values. */
    public List<String> refusals() {
        Set<String> refusals = new LinkedHashSet<>();
        for (int column : whole.projection.columns()) {
            String refusal = whole.table.refusal(column);
            if (refusal != null) {
                refusals.add(refusal);
            }
        }
        return List.copyOf(refusals);
    }

    /** The number that a column has in a file; negative if the file does not store it. */
    public int storedColumn(DataFile file, int column) {
        return Family.storedColumn(file.origin(whole.projection.columns()[column]));
    }

    public ColumnHistory history(int column) {
        ColumnTotals sum = whole.table.totals(whole.projection.columns()[column]);
        return new ColumnHistory(sum.codec(), sum.encodings(), sum.bloomFilter(), sum.keyValues());
    }

    /** The longest list of keys that every row group with rows declares. */
    public List<SortingColumn> declaredOrder() {
        return Table.renumber(whole.table.order(), whole.projection.columns());
    }

    public FooterKeys footerKeys() {
        return whole.footerKeys;
    }

    /** The keys of the files' folders, outermost first. */
    public List<PartitionKey> partitionKeys() {
        List<PartitionKey> keys = new ArrayList<>();
        for (PartitionKey key : whole.table.keys()) {
            int column = Table.indexOf(whole.projection.columns(), key.column());
            keys.add(new PartitionKey(key.name(), key.transform(), column, key.kept()));
        }
        return keys;
    }

    /** Whether {@code --columns} leaves any out. */
    public boolean dropsColumns() {
        return whole.projection.columns().length
                < whole.table.schema().columns().size();
    }
}
