package dev.marquetry.internal.job;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.metadata.Rewrite;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.scan.BatchForm;
import dev.marquetry.internal.scan.BatchQueue;
import dev.marquetry.internal.scan.BatchScan;
import dev.marquetry.internal.scan.Decoded;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Background;
import dev.marquetry.internal.work.Meter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A dataset whose footers have been read, and the scans of it. Each scan is a job with resources of its own. */
public record ScanJob(InputSettings settings, Dataset dataset, List<KeyValue> footerKeys) {
    public static ScanJob open(InputSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings, storage, meter, resources -> {
            Dataset dataset = Jobs.open(settings, resources);
            Rewrite reading = new Rewrite(dataset.schema(), false, settings.where() != null, false);
            return new ScanJob(
                    settings, dataset, dataset.footerKeys().carry(reading).keys());
        });
    }

    /** The columns with their categories, which this reads, and with the footer keys that are true of both. */
    public Declaration declaration(Storage storage) {
        Schema schema = dataset.schema();
        Map<Integer, Boolean> declared = dataset.footerKeys().categoricalColumns(schema);
        if (declared.isEmpty()) {
            return new Declaration(schema, footerKeys, Map.of());
        }
        Map<Integer, Categories> categories = Jobs.run(
                settings,
                storage,
                Meter.SILENT,
                resources -> dataset.using(resources).categories(declared));
        Rewrite reading = new Rewrite(schema, false, settings.where() != null, false, Set.of(), categories);
        return new Declaration(schema, dataset.footerKeys().carry(reading).keys(), categories);
    }

    /** Shows each batch to a visitor, on any thread and in any order, and returns how many rows there were. */
    public long visit(Consumer<Decoded> visitor, Storage storage, Meter meter) {
        return Jobs.run(
                settings, storage, meter, resources -> BatchScan.visit(dataset.using(resources), visitor, resources));
    }

    /** Starts to fill a queue. */
    public Background fill(BatchForm form, BatchQueue queue, Storage storage, Meter meter) {
        Background job = new Background("marquetry-reader", meter, () -> {
            try {
                Jobs.run(
                        settings,
                        storage,
                        meter,
                        resources -> BatchScan.fill(dataset.using(resources), form, queue, resources));
                queue.end(null);
            } catch (Throwable e) {
                queue.end(e);
            }
        });
        job.start();
        return job;
    }
}
