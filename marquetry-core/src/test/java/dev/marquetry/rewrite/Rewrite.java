package dev.marquetry.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.job.FolderSettings;
import dev.marquetry.internal.job.InputSettings;
import dev.marquetry.internal.job.KeySetting;
import dev.marquetry.internal.job.RewriteJob;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.job.RewriteSettings;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.storage.LocalStorage;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.oracle.MetadataCheck;
import dev.marquetry.oracle.OrderBy;
import dev.marquetry.oracle.ParquetJava;
import dev.marquetry.oracle.Table;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** A job that by default replaces its output, with the budgets, storage and meters that the public API does not offer. */
final class Rewrite {
    static final long KB = 1 << 10;
    static final long MB = 1 << 20;

    private final List<Path> inputs;
    private final Path output;
    private List<OrderBy> keys = List.of();
    private List<KeySetting> keySettings = List.of();
    private long memory = 64 * MB;
    private int threads = 2;
    private CompressionSetting compression;
    private boolean compact;
    private long rowGroupRows = 1 << 20;
    private long rowGroupBytes = 128 * MB;
    private List<String> bloomFilters;
    private FolderSettings folder = new FolderSettings(null, false, false, 1000, Long.MAX_VALUE, null, 0, null);
    private ExistingOutput existing = ExistingOutput.REPLACE;
    private List<String> columns = List.of();
    private String where;
    private Storage storage = new LocalStorage();
    private Meter meter = Meter.SILENT;

    Rewrite(List<Path> inputs, Path output) {
        this.inputs = inputs;
        this.output = output;
    }

    Rewrite(Path input, Path output) {
        this(List.of(input), output);
    }

    static String nameOf(MessageType schema, int column) {
        return ColumnNames.quote(List.of(schema.getPaths().get(column)));
    }

    Rewrite sortBy(MessageType schema, OrderBy... order) {
        keys = List.of(order);
        keySettings = keys.stream()
                .map(key -> new KeySetting(
                        List.of(nameOf(schema, key.column())), false, key.descending(), key.nullsFirst()))
                .toList();
        return this;
    }

    Rewrite memory(long bytes) {
        memory = bytes;
        return this;
    }

    Rewrite threads(int count) {
        threads = count;
        return this;
    }

    Rewrite codec(CompressionCodecName codec) {
        compression = CompressionSetting.of(Codec.valueOf(codec.name()));
        return this;
    }

    Rewrite compact(boolean deltas) {
        compact = deltas;
        return this;
    }

    Rewrite rowGroupRows(long rows) {
        rowGroupRows = rows;
        return this;
    }

    Rewrite rowGroupBytes(long bytes) {
        rowGroupBytes = bytes;
        return this;
    }

    Rewrite bloomFilters(List<String> columns) {
        bloomFilters = columns;
        return this;
    }

    Rewrite folder(FolderSettings settings) {
        folder = settings;
        return this;
    }

    Rewrite existing(ExistingOutput mode) {
        existing = mode;
        return this;
    }

    Rewrite columns(String... patterns) {
        columns = List.of(patterns);
        return this;
    }

    Rewrite where(String condition) {
        where = condition;
        return this;
    }

    Rewrite storage(Storage other) {
        storage = other;
        return this;
    }

    Rewrite meter(Meter other) {
        meter = other;
        return this;
    }

    RewriteReport run() {
        List<String> locations = inputs.stream().map(Path::toString).toList();
        RewriteSettings settings = new RewriteSettings(
                new InputSettings(locations, columns, where, null, memory, threads, null, null, null),
                output.toString(),
                FileKind.PARQUET,
                keySettings,
                folder,
                compression,
                compact,
                rowGroupRows,
                rowGroupBytes,
                bloomFilters,
                existing,
                true,
                false);
        return RewriteJob.run(settings, storage, meter);
    }

    /** Runs a job that must fail. */
    Failure failure() {
        Throwable thrown = catchThrowable(this::run);
        assertThat(thrown).isInstanceOf(Failure.class);
        return (Failure) thrown;
    }

    /** Runs the job on inputs that hold {@code rows}, and checks the output's schema, rows, metadata and limits. */
    RewriteReport runAndCheck(Table rows) {
        // As text, because Thrift cannot compare a union whose member it does not know.
        String schema = ParquetJava.footer(inputs.get(0)).schema.toString();
        RewriteReport report = run();
        MetadataCheck.readChecked(output, keys).assertSameRows(rows.sorted(keys));
        assertThat(ParquetJava.footer(output).schema).hasToString(schema);
        assertThat(report.rows()).isEqualTo(rows.rows());
        assertThat(rowGroups()).hasSize((int) report.rowGroups()).allSatisfy(rowGroup -> {
            assertThat(rowGroup.num_rows).isLessThanOrEqualTo(rowGroupRows);
            assertThat(rowGroup.num_rows == 1 ? 0 : rowGroup.total_byte_size).isLessThanOrEqualTo(rowGroupBytes);
        });
        return report;
    }

    List<RowGroup> rowGroups() {
        return ParquetJava.footer(output).row_groups;
    }

    @Override
    public String toString() {
        return "keys %s, memory %d, threads %d, %s, compact %b, row groups of %d rows or %d bytes, filters %s"
                .formatted(keys, memory, threads, compression, compact, rowGroupRows, rowGroupBytes, bloomFilters);
    }
}
