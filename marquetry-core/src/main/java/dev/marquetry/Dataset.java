package dev.marquetry;

import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.dataset.FolderKey;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.job.ScanJob;
import dev.marquetry.internal.scan.BatchForm;
import dev.marquetry.internal.scan.BatchQueue;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The input of a {@link Job} as one table, with the job's columns, filter, memory and threads. It holds a summary of
 * the footers and no open file, so there is nothing to close. It may be scanned many times, and by many threads at
 * once; each scan has the job's memory and threads to itself, and reads the files that were there when it was opened.
 *
 * <pre>{@code
 * Dataset orders = Marquetry.read("orders").columns("amount").where("country = 'FR'").open();
 * DoubleAdder total = new DoubleAdder();
 * orders.scan(batch -> total.add(Arrays.stream(batch.column(0).asDoubles().values(), 0, batch.rows()).sum()));
 * }</pre>
 */
public final class Dataset {
    private final ScanJob job;
    private final Schema schema;
    private final Supplier<Storage> storage;
    private final @Nullable ProgressListener listener;

    Dataset(ScanJob job, Supplier<Storage> storage, @Nullable ProgressListener listener) {
        this.job = job;
        this.schema = new Schema(job.dataset().schema(), job.footerKeys());
        this.storage = storage;
        this.listener = listener;
    }

    /** The chosen columns, those of {@code key=value} folders included, and the footer keys that are true of them. */
    public Schema schema() {
        return schema;
    }

    /** The rows of {@link #files}. A filter may give fewer. */
    public long rows() {
        return job.dataset().rows();
    }

    /** The files in the order of their rows, without those that the filter rules out by their folders. */
    public List<String> files() {
        return job.dataset().files().stream()
                .map(file -> file.entry().location())
                .toList();
    }

    /** The length of all {@link #files}. */
    public long bytes() {
        return job.dataset().bytes();
    }

    /** The row groups of all {@link #files}. */
    public long rowGroups() {
        return job.dataset().files().stream().mapToLong(DataFile::rowGroups).sum();
    }

    /** The keys of the {@code key=value} folders, outermost first, as {@link Job#partitionBy} takes them. */
    public List<String> partitionKeys() {
        List<String> keys = new ArrayList<>();
        for (FolderKey key : job.dataset().folderKeys()) {
            keys.add(Objects.requireNonNullElse(key.transform(), ColumnNames.quote(List.of(key.name()))));
        }
        return List.copyOf(keys);
    }

    /**
     * Shows every row to a visitor, which the job's threads call at the same time and in any order. No batch is empty.
     * A batch's arrays are valid until the visitor returns, and are then used again. Whatever the visitor throws stops
     * the scan, and is thrown here as it is.
     *
     * @return the number of rows that were shown
     * @throws MarquetryException if the scan fails, or is cancelled by an interrupt of the caller
     */
    public long scan(Consumer<? super Batch> visitor) {
        return MarquetryException.translating(() -> job.visit(
                decoded -> visitor.accept(new Batch(schema, decoded.rows(), decoded.fields())),
                storage.get(),
                new PhaseMeter(listener)));
    }

    Declaration declaration() {
        return MarquetryException.translating(() -> job.declaration(storage.get()));
    }

    /** Starts to read every row in order. The reader decodes ahead on the job's threads, so it must be closed. */
    public BatchReader reader() {
        return reader(BatchForm.AS_STORED);
    }

    BatchReader reader(BatchForm form) {
        BatchQueue queue = new BatchQueue();
        return new BatchReader(schema, queue, job.fill(form, queue, storage.get(), new PhaseMeter(listener)));
    }
}
