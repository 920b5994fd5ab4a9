package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.scan.CategorySurvey;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.Scan;
import dev.marquetry.internal.dataset.union.Origin;
import dev.marquetry.internal.dataset.union.SchemaUnion;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** The files of a job as one table. It holds summaries only, so there is nothing to close. Immutable. */
public final class Dataset implements Source, Input {
    private final Whole whole;
    private final List<DataFile> files;
    private final long rows;

    /** What a dataset shares with its parts. */
    private record Whole(
            Table table,
            Projection projection,
            Where where,
            List<FileEntry> folders,
            SchemaCache schemas,
            Resources resources) {
        Whole with(Projection other) {
            return new Whole(table, other, where, folders, schemas, resources);
        }
    }

    private Dataset(Whole whole, List<DataFile> files) {
        long sum = 0;
        for (DataFile file : files) {
            sum += file.rows();
        }
        this.whole = whole;
        this.files = List.copyOf(files);
        this.rows = sum;
    }

    /** All rows and columns of some files. */
    public static Dataset of(List<FileEntry> files, Resources resources) {
        List<String> locations = new ArrayList<>();
        files.forEach(file -> locations.add(file.location()));
        return open(DatasetRequest.of(locations), resources);
    }

    /** Lists the inputs and reads their footers. Whatever metadata shows to be wrong is refused here. */
    public static Dataset open(DatasetRequest request, Resources resources) {
        return new DatasetOpener(request, resources).open();
    }

    /** The files of a table that a bound filter leaves. */
    static Dataset of(
            Table table,
            Projection projection,
            Where where,
            List<FileEntry> folders,
            SchemaCache schemas,
            Resources resources) {
        return new Dataset(new Whole(table, projection, where, folders, schemas, resources), where.files());
    }

    /**
     * Some of {@link #files}, in the order given. The part keeps the schema, keys, history and declared order of the
     * whole, and weighs its share by rows, so making one reads nothing.
     */
    public Dataset only(List<DataFile> chosen) {
        return new Dataset(whole, chosen);
    }

    /** What a cluster's tasks need to read parts of this. */
    public Outline outline() {
        return new Outline(whole.table.sketch(), whole.projection, whole.where.expression());
    }

    /** The same rows, for another job to read. */
    public Dataset using(Resources other) {
        return new Dataset(
                new Whole(whole.table, whole.projection, whole.where, whole.folders, whole.schemas, other), files);
    }

    /** The same rows without some top-level columns. */
    public Dataset without(List<Column> columns) {
        return columns.isEmpty() ? this : new Dataset(whole.with(whole.projection.without(columns)), files);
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
        return whole.table.totals().weight(whole.projection.columns()[column], rows);
    }

    @Override
    public List<Stripe> stripes(int stripeRows, int threads) {
        return stripes(stripeRows, threads, 0, 0);
    }

    @Override
    public List<Stripe> stripes(int stripeRows, int threads, long leastWhole, long mostWhole) {
        Scan scan = new Scan(
                whole.table.schema(), whole.projection.columns(), whole.where.filter(), whole.schemas, whole.resources);
        return scan.stripes(files, stripeRows, threads, leastWhole, mostWhole);
    }

    /** In the order of their rows. */
    public List<DataFile> files() {
        return files;
    }

    @Override
    public List<FileEntry> inputs() {
        List<FileEntry> entries = new ArrayList<>();
        for (DataFile file : files) {
            entries.add(file.entry());
        }
        entries.addAll(whole.folders);
        return entries;
    }

    @Override
    public int fileCount() {
        return files.size();
    }

    @Override
    public long bytes() {
        long bytes = 0;
        for (DataFile file : files) {
            bytes += file.entry().length();
        }
        return bytes;
    }

    /** An estimate of what the rows take in memory, before any filter. */
    public long decodedBytes() {
        long bytes = 0;
        for (int column = 0; column < whole.projection.columns().length; column++) {
            bytes += weight(column).decodedBytes();
        }
        return bytes;
    }

    /** An estimate of what the chosen columns of the rows take on disk. */
    public long storedBytes() {
        long bytes = 0;
        for (int column = 0; column < whole.projection.columns().length; column++) {
            bytes += weight(column).storedBytes();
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
        return Origin.storedColumn(file.origin(whole.projection.columns()[column]));
    }

    @Override
    public ColumnHistory history(int column) {
        return whole.table.totals().history(whole.projection.columns()[column]);
    }

    /** The longest list of keys that every row group with rows declares. */
    public List<SortingColumn> declaredOrder() {
        return SortingColumn.renumber(whole.table.totals().order(), whole.projection::numberOf);
    }

    @Override
    public FooterKeys footerKeys() {
        return whole.table.footerKeys();
    }

    /** Reads the dictionaries of some BYTE_ARRAY columns, each given with whether it is declared to be ordered. */
    @Override
    public Map<Integer, Categories> categories(Map<Integer, Boolean> declared) {
        Map<Integer, Categories> spread = whole.resources.scheduler() == null
                ? null
                : new ClusterSurveys(this, whole.resources).categories(declared);
        if (spread != null) {
            return spread;
        }
        int[] columns = whole.projection.columns();
        Map<Integer, Boolean> inTable = new HashMap<>();
        declared.forEach((column, ordered) -> inTable.put(columns[column], ordered));
        Map<Integer, Categories> found = new CategorySurvey(whole.schemas, whole.resources).run(files, inTable);
        Map<Integer, Categories> categories = new HashMap<>();
        for (int column : declared.keySet()) {
            categories.put(column, found.getOrDefault(columns[column], Categories.UNKNOWN));
        }
        return categories;
    }

    @Override
    public List<FolderKey> folderKeys() {
        List<FolderKey> keys = new ArrayList<>();
        for (FolderKey key : whole.table.keys()) {
            int column = whole.projection.numberOf(key.column());
            keys.add(new FolderKey(key.name(), key.transform(), column, key.kept(), key.guessed()));
        }
        return keys;
    }

    /** The transforms that filled any of the folders. */
    public List<FolderKey> derivedKeys() {
        return whole.table.derivedAnywhere();
    }

    /** Refuses a job's rows if they could not be read together with these files. */
    public void requireUnitable(Schema added) {
        whole.table.requireUnitable(new SchemaUnion.Member(added.root(), "the job's input"));
    }

    @Override
    public <T> T find(String typed, BiFunction<Schema, String, T> lookup) {
        return whole.projection.find(whole.table.schema(), typed, lookup);
    }

    @Override
    public Dataset withSortKeys(List<String> typed) {
        Projection wider = whole.projection.withSortKeys(whole.table.schema(), typed);
        for (int added = whole.projection.columns().length; added < wider.columns().length; added++) {
            whole.table.requireReadable(wider.columns()[added]);
        }
        return new Dataset(whole.with(wider), files);
    }

    @Override
    public Column sortKey(String typed) {
        return whole.projection.sortKey(whole.table.schema(), typed);
    }

    @Override
    public boolean dropsColumns() {
        return whole.projection.columns().length
                < whole.table.schema().columns().size();
    }

    /** The files that the filter rules out by their folders. They are not among {@link #files}, and may be unread. */
    public List<FileEntry> filteredOut() {
        return whole.where.filteredOut();
    }

    /** Whether the filter may leave out rows of {@link #files}: false if their folders prove that every row passes. */
    @Override
    public boolean dropsRows() {
        return whole.where.dropsRows(files);
    }

    /** How much the filter would read. This reads every footer again, and the indexes that the filter can use. */
    public FilterCost filterCost() {
        return whole.resources.scheduler() == null
                ? filterCost(filteredOut())
                : new ClusterSurveys(this, whole.resources).filterCost();
    }

    FilterCost filterCost(List<FileEntry> filteredOut) {
        FilterCost cost = FilterCost.NONE;
        FooterSurvey survey = new FooterSurvey(whole.where.filter(), whole.schemas, whole.resources);
        for (FooterSurvey.Finding finding : survey.run(files, filteredOut)) {
            cost = cost.plus(finding.cost());
        }
        return cost;
    }
}
