package dev.marquetry;

import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.job.ArrowProvider;
import dev.marquetry.internal.job.HeadJob;
import dev.marquetry.internal.job.InspectJob;
import dev.marquetry.internal.job.PlanJob;
import dev.marquetry.internal.job.RewriteJob;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.job.ScanJob;
import dev.marquetry.internal.job.SinkJob;
import dev.marquetry.internal.job.SinkRequest;
import dev.marquetry.internal.job.VerifyJob;
import dev.marquetry.internal.output.FileNaming;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.storage.StorageProvider;
import dev.marquetry.internal.storage.Storages;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An input, and the options for working on it. Each option returns a new job, so a job can be kept, shared between
 * threads and run many times. An option that is wrong whatever the data throws a {@link UsageException} at once.
 *
 * <p>A job runs on threads of its own while the caller waits, and none of them outlives the call. To cancel it,
 * interrupt the caller. A job that fails or is cancelled throws a {@link MarquetryException} after it has cleaned up.
 */
public final class Job {
    private static final Size LEAST_MEMORY = Size.megabytes(16);

    private final Options options;

    Job(List<String> inputs) {
        this(new Options(inputs));
    }

    private Job(Options options) {
        this.options = options;
    }

    /**
     * Keeps only some columns. Each argument is a name, a pattern such as {@code user_*}, either of these after
     * {@code !} to leave it out, or several with commas between. By default all are kept.
     */
    public Job columns(String... columns) {
        List<String> names = names(columns);
        if (names.isEmpty()) {
            throw new UsageException("no column is named; name at least one");
        }
        return with(next -> next.columns = names);
    }

    /** Keeps only the rows for which an SQL condition is true, such as {@code country = 'FR' AND amount > 0}. */
    public Job where(String condition) {
        return with(next -> next.where = filled(condition, "the condition"));
    }

    /** Adds a text column that holds the path of each row's input file. */
    public Job sourceColumn(String name) {
        return with(next -> next.sourceColumn = filled(name, "the column's name"));
    }

    /**
     * Bounds the heap that the job's own buffers take; what does not fit is spilled to disk. It is taken only as
     * needed. At least 16 MB, and by default a quarter of the JVM's largest heap.
     */
    public Job memory(Size memory) {
        if (memory.bytes() < LEAST_MEMORY.bytes()) {
            throw new UsageException(memory + " of memory is too little; give at least " + LEAST_MEMORY);
        }
        return with(next -> next.memory = memory.bytes());
    }

    /** The most threads that work at once; by default, one a core. The output's rows and order do not depend on it. */
    public Job threads(long threads) {
        return with(next -> next.threads = (int) Math.min(positive(threads, "the number of threads"), Short.MAX_VALUE));
    }

    /**
     * Works on an executor's threads, at most {@link #threads} at once, and leaves it open. The job cannot hang on an
     * executor that is busy, shut down or direct: if that has not begun the job within 100 ms, the job takes one thread
     * of its own, and the executor's threads join in as they come free. A job {@link #on} a cluster mostly waits, and
     * does so on threads of its own.
     */
    public Job executor(Executor executor) {
        return with(next -> next.executor = Objects.requireNonNull(executor));
    }

    /** The folder for spills. By default they go beside a local output, else to the system's temporary folder. */
    public Job tempDirectory(Path folder) {
        return with(next -> next.tempDirectory = Path.of(Marquetry.location(folder)));
    }

    /** Reaches remote storage through these connectors, in this order, before the defaults on the class path. */
    public Job using(Connector... connectors) {
        List<StorageProvider> providers = new ArrayList<>();
        for (Connector connector : connectors) {
            providers.add(connector.provider);
        }
        return with(next -> next.providers = List.copyOf(providers));
    }

    /**
     * Runs on a cluster, which reads the footers, orders the rows and writes the files; this process plans and commits.
     * The rows and their order are the same. The output must be a folder, and a partition may get several files.
     * Storage is the cluster's, and {@link #memory}, {@link #threads} and {@link #tempDirectory} bound only this process.
     */
    public Job on(Cluster cluster) {
        return with(next -> next.scheduler = cluster.scheduler);
    }

    /** Reports progress to a listener. */
    public Job progress(ProgressListener listener) {
        return with(next -> next.listener = Objects.requireNonNull(listener));
    }

    /** Orders the rows. Ties keep their input order, so with no keys, the default, the job only compacts. */
    public Job sortBy(SortKey... keys) {
        return sortBy(List.of(keys));
    }

    /** The same as {@link #sortBy(SortKey...)}, for the keys that {@link SortKey#parse} returns. */
    public Job sortBy(List<SortKey> keys) {
        return with(next -> next.sortKeys = List.copyOf(keys));
    }

    /**
     * Writes a {@code key=value} folder for each combination of these keys' values. A key is a column, or {@code
     * year(c)}, {@code month(c)}, {@code day(c)}, {@code hour(c)}, {@code bucket(N,c)} or {@code truncate(N,c)} as Iceberg
     * defines them; {@code name=month(c)} names the folder. An argument may hold several with commas between. With no
     * keys the output has no partitions; if this is never called, a folder keeps those of the input.
     */
    public Job partitionBy(String... keys) {
        return with(next -> next.partitionKeys = names(keys));
    }

    /** Whether a column that is a partition key stays in the files too. By default only its folders hold it. */
    public Job keepKeys(boolean kept) {
        return with(next -> next.keepKeys = kept);
    }

    /** Whether rows whose partition key is empty text go to the folder of null, as in Hive. By default, no. */
    public Job emptyAsNull(boolean merged) {
        return with(next -> next.emptyAsNull = merged);
    }

    /** The job stops as soon as it finds more partitions than this; 100,000 by default. */
    public Job maxPartitions(long partitions) {
        return with(next -> next.maxPartitions = count(partitions, "the number of partitions"));
    }

    /** The most output files that are open at once; by default, a quarter of the process's limit and at most 1,024. */
    public Job maxOpenFiles(long files) {
        return with(next -> next.maxOpenFiles = count(files, "the number of open files"));
    }

    /**
     * Names a folder's files by a pattern, {@code part-{n}.parquet} by default. {@code {n}} is a file's number in its
     * partition, padded so that names sort in row order, and {@code {uuid}} is drawn once for each run.
     */
    public Job fileName(String pattern) {
        MarquetryException.translating(() -> FileNaming.of(pattern));
        return with(next -> next.naming = () -> FileNaming.of(pattern));
    }

    /** Names a folder's files by a callback. */
    public Job fileName(FileNamer namer) {
        FileNaming naming = namer::name;
        return with(next -> next.naming = () -> naming);
    }

    /** The format of the output's files. By default it is Arrow for an output that ends in {@code .arrow}, else Parquet. */
    public Job format(Format format) {
        return with(next -> next.format = Objects.requireNonNull(format));
    }

    /**
     * The output's codec. By default it is the input's, where that is one we write, and else Zstandard. Arrow files are
     * by default not compressed.
     */
    public Job compression(Compression compression) {
        return with(next -> next.compression = Objects.requireNonNull(compression));
    }

    /** The output's page encodings; {@link Encodings#PORTABLE} by default. */
    public Job encodings(Encodings encodings) {
        return with(next -> next.encodings = Objects.requireNonNull(encodings));
    }

    /** The most rows in a row group; 1,048,576 by default, and 131,072 in a record batch of an Arrow file. */
    public Job rowGroupRows(long rows) {
        return with(next -> next.rowGroupRows = positive(rows, "the number of rows in a row group"));
    }

    /** The largest row group, before compression; 128 MiB by default. */
    public Job rowGroupSize(Size size) {
        return with(next -> next.rowGroupBytes = positive(size.bytes(), "the size of a row group"));
    }

    /** The most rows in each file of a folder; no limit by default. */
    public Job maxFileRows(long rows) {
        return with(next -> next.maxFileRows = positive(rows, "the number of rows in a file"));
    }

    /** The largest size on disk of each file of a folder; 1 GiB by default. */
    public Job maxFileSize(Size size) {
        return with(next -> next.maxFileBytes = positive(size.bytes(), "the size of a file"));
    }

    /**
     * Writes Bloom filters for just these columns, and so for none if none is named. An argument may hold several names
     * with commas between. By default the columns that had a filter get one.
     */
    public Job bloomFilters(String... columns) {
        return with(next -> next.bloomFilters = names(columns));
    }

    /** What to do about data that is already at the output; {@link IfExists#FAIL} by default. */
    public Job ifExists(IfExists mode) {
        return with(next -> next.ifExists = Objects.requireNonNull(mode));
    }

    /** Whether a rewrite in place may drop rows or columns, and data may be replaced by nothing. By default, no. */
    public Job allowLoss(boolean allowed) {
        return with(next -> next.allowLoss = allowed);
    }

    /** Whether to read the output back and compare it with the input before it is published. By default, no. */
    public Job verify(boolean verified) {
        return with(next -> next.verify = verified);
    }

    /** The same as {@link #writeTo(String)}, for a local path. */
    public Result writeTo(Path output) {
        return writeTo(Marquetry.location(output));
    }

    /**
     * Runs the job. An output whose name ends in {@code .parquet} or {@code .arrow} is one file. Any other is a folder
     * of files whose name order is row order. Nothing appears there until all of it is written.
     *
     * @throws MarquetryException if the job is refused, fails or is cancelled
     */
    public Result writeTo(String output) {
        filled(output, "the output's name");
        PhaseMeter meter = new PhaseMeter(options.listener);
        RewriteReport report =
                MarquetryException.translating(() -> RewriteJob.run(options.rewriteSettings(output), storage(), meter));
        return new Result(report, meter.finish());
    }

    /** The same as {@link #openSink(Schema, String)}, for a local path. */
    public Sink openSink(Schema schema, Path output) {
        return openSink(schema, Marquetry.location(output));
    }

    /**
     * Starts a job from {@link Marquetry#write()}, on an output as {@link #writeTo(String)} takes it. The options are
     * checked against the schema and the output now, and the output is locked until the sink is closed.
     *
     * @throws MarquetryException if the job is refused
     */
    public Sink openSink(Schema schema, String output) {
        filled(output, "the output's name");
        PhaseMeter meter = new PhaseMeter(options.listener);
        Declaration declaration = new Declaration(schema.stored(), schema.keys(), Map.of());
        SinkJob job = MarquetryException.translating(
                () -> SinkJob.open(options.sinkSettings(output), declaration, storage(), meter));
        return new Sink(schema, job, meter);
    }

    /**
     * Runs a job from {@link Marquetry#write()} on the rows of an Arrow IPC stream, which it reads to the end and leaves
     * open. Nothing is written unless the stream has its end-of-stream marker. This needs {@code marquetry-arrow} on
     * the class path.
     *
     * @throws MarquetryException if the job or the stream is refused, or the job fails or is cancelled
     */
    public Result writeArrowStream(InputStream stream, String output) {
        return MarquetryException.translating(() -> {
            SinkRequest request = sinkRequest(output);
            return Internals.result(request, ArrowProvider.load().write(stream, request));
        });
    }

    /** An eighth of the memory is left for receiving the rows. */
    SinkRequest sinkRequest(String output) {
        filled(output, "the output's name");
        long spare = options.memory / 8;
        Options rest = with(next -> next.memory -= spare).options;
        return new SinkRequest(rest.sinkSettings(output), storage(), new PhaseMeter(options.listener), spare);
    }

    /** The same as {@link #dryRun(String)}, for a local path. */
    public DryRun dryRun(Path output) {
        return dryRun(Marquetry.location(output));
    }

    /**
     * Says what {@link #writeTo(String)} would need and delete, and writes nothing. It reads only metadata, but for the
     * partition keys and filters that decide what is replaced.
     *
     * @throws MarquetryException if the job would be refused
     */
    public DryRun dryRun(String output) {
        filled(output, "the output's name");
        PhaseMeter meter = new PhaseMeter(options.listener);
        return new DryRun(
                MarquetryException.translating(() -> PlanJob.run(options.rewriteSettings(output), storage(), meter)));
    }

    /** The same as {@link #verifyAgainst(String)}, for a local path. */
    public Verdict verifyAgainst(Path rewritten) {
        return verifyAgainst(Marquetry.location(rewritten));
    }

    /**
     * Checks a rewrite of this job's input, by any tool: that it has the rows that this job reads, in the order of
     * {@link #sortBy} if there is one, under statistics, indexes and Bloom filters that are true. Nothing is written.
     *
     * @param rewritten a file, a folder, a glob or a {@code @list-file}
     * @throws MarquetryException if either side cannot be read; a difference is not an exception
     */
    public Verdict verifyAgainst(String rewritten) {
        filled(rewritten, "the name of the rewritten data");
        PhaseMeter meter = new PhaseMeter(options.listener);
        return new Verdict(MarquetryException.translating(() -> VerifyJob.run(
                options.inputSettings(), rewritten, SortKey.settings(options.sortKeys), storage(), meter)));
    }

    /**
     * Lists the input and reads its footers, for a summary and for scans. Sort keys and output options play no part.
     *
     * @throws MarquetryException if the input cannot be read as one table, or a column or the filter is wrong
     */
    public Dataset open() {
        PhaseMeter meter = new PhaseMeter(options.listener);
        ScanJob job = MarquetryException.translating(() -> ScanJob.open(options.inputSettings(), storage(), meter));
        return new Dataset(job, this::storage, options.listener);
    }

    /** The first rows of the input, as {@link RowVisitor} describes them. They are held outside {@link #memory}. */
    public List<Map<String, @Nullable Object>> head(int rows) {
        List<Map<String, @Nullable Object>> first = new ArrayList<>();
        head(rows, first::add);
        return first;
    }

    /** Shows the first rows of the input to a visitor, and reads no further. Sort keys play no part. */
    public void head(long rows, RowVisitor visitor) {
        if (rows < 0) {
            throw new UsageException("the number of rows must be at least 0, not " + rows);
        }
        PhaseMeter meter = new PhaseMeter(options.listener);
        MarquetryException.translating(
                () -> HeadJob.run(options.inputSettings(), rows, visitor::begin, visitor::visit, storage(), meter));
    }

    /**
     * Describes the input's layout from its footers. Damaged files and clashing schemas are reported, not refused.
     *
     * @param columns those whose ranges to measure; if there are none, the first key of the order that the files declare
     * @throws MarquetryException if the inputs cannot be listed, a column is unknown, or the job is cancelled
     */
    public Inspection inspect(String... columns) {
        return inspect(List.of(columns), 0);
    }

    /** The same as {@link #inspect(String...)}, with the ranges of up to {@code others} more columns. */
    public Inspection inspect(List<String> columns, int others) {
        PhaseMeter meter = new PhaseMeter(options.listener);
        return MarquetryException.translating(
                () -> Inspections.of(InspectJob.run(options.inputSettings(), columns, others, storage(), meter)));
    }

    private Storage storage() {
        if (options.scheduler != null && !options.providers.isEmpty()) {
            throw new UsageException(
                    "a job on a cluster reaches storage as the cluster does; leave out the connectors");
        }
        return options.scheduler == null ? new Storages(options.providers) : options.scheduler.openStorage();
    }

    private Job with(Consumer<Options> change) {
        Options next = options.copy();
        change.accept(next);
        return new Job(next);
    }

    private static List<String> names(String... lists) {
        List<String> names = new ArrayList<>();
        for (String list : lists) {
            if (!list.isBlank()) {
                for (String name : MarquetryException.translating(() -> ColumnNames.split(list, ','))) {
                    names.add(filled(name, "a name in '" + list + "'"));
                }
            }
        }
        return List.copyOf(names);
    }

    private static String filled(String text, String what) {
        if (text.isBlank()) {
            throw new UsageException(what + " is empty");
        }
        return text;
    }

    private static int count(long value, String what) {
        return (int) Math.min(positive(value, what), Integer.MAX_VALUE);
    }

    private static long positive(long value, String what) {
        if (value < 1) {
            throw new UsageException(what + " must be at least 1, not " + value);
        }
        return value;
    }
}
