package dev.marquetry;

import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.job.FolderSettings;
import dev.marquetry.internal.job.InputSettings;
import dev.marquetry.internal.job.RewriteSettings;
import dev.marquetry.internal.output.FileNaming;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.storage.StorageProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The checked options of a {@link Job}, each starting at its default. A null leaves the choice to the job, which has
 * seen the input and the output. Every value is immutable, and an instance is changed only before a job holds it.
 */
final class Options implements Cloneable {
    final List<String> inputs;
    List<String> columns = List.of();

    @Nullable
    String where;

    @Nullable
    String sourceColumn;

    /** A quarter leaves room for the caller's own data, and for a collector that packs large arrays loosely. */
    long memory = Runtime.getRuntime().maxMemory() / 4;

    int threads = Runtime.getRuntime().availableProcessors();

    @Nullable
    Executor executor;

    @Nullable
    Path tempDirectory;

    @Nullable
    ProgressListener listener;

    List<StorageProvider> providers = List.of();

    @Nullable
    Scheduler scheduler;

    List<SortKey> sortKeys = List.of();

    @Nullable
    Compression compression;

    Encodings encodings = Encodings.PORTABLE;

    @Nullable
    Format format;

    @Nullable
    Long rowGroupRows;

    long rowGroupBytes = 128 << 20;
    long maxFileRows = Long.MAX_VALUE;

    @Nullable
    List<String> partitionKeys;

    boolean keepKeys;
    boolean emptyAsNull;
    int maxPartitions = 100_000;
    int maxOpenFiles;

    /** Makes the naming for one run, since a pattern may draw a random name for each. */
    @Nullable
    Supplier<FileNaming> naming;

    @Nullable
    Long maxFileBytes;

    @Nullable
    List<String> bloomFilters;

    IfExists ifExists = IfExists.FAIL;
    boolean allowLoss;
    boolean verify;

    Options(List<String> inputs) {
        this.inputs = inputs;
    }

    InputSettings inputSettings() {
        if (inputs.isEmpty()) {
            throw new UsageException("a job from Marquetry.write() has no input to read; call openSink on it");
        }
        return settings();
    }

    private InputSettings settings() {
        return new InputSettings(
                inputs, columns, where, sourceColumn, memory, threads, tempDirectory, scheduler, executor);
    }

    RewriteSettings rewriteSettings(String output) {
        return rewriteSettings(inputSettings(), output);
    }

    RewriteSettings sinkSettings(String output) {
        if (!inputs.isEmpty()) {
            throw new UsageException("a job that reads files cannot take batches too; start from Marquetry.write()");
        }
        return rewriteSettings(settings(), output);
    }

    private RewriteSettings rewriteSettings(InputSettings input, String output) {
        FileKind kind = format != null
                ? format.setting()
                : Objects.requireNonNullElse(FileKind.ofName(output), FileKind.PARQUET);
        return new RewriteSettings(
                input,
                scheduler == null ? output : scheduler.locate(output),
                kind,
                SortKey.settings(sortKeys),
                new FolderSettings(
                        partitionKeys,
                        keepKeys,
                        emptyAsNull,
                        maxPartitions,
                        maxFileRows,
                        maxFileBytes,
                        maxOpenFiles,
                        naming == null ? null : naming.get()),
                compression == null ? null : compression.setting(),
                encodings == Encodings.COMPACT,
                rowGroupRows != null ? rowGroupRows : kind == FileKind.ARROW ? 1 << 17 : 1 << 20,
                rowGroupBytes,
                bloomFilters,
                ifExists.setting(),
                allowLoss,
                verify);
    }

    Options copy() {
        try {
            return (Options) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
