package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.metadata.Rewrite;
import dev.marquetry.internal.parquet.footer.KeyValue;
import dev.marquetry.internal.scan.BatchQueue;
import dev.marquetry.internal.scan.BatchScan;
import dev.marquetry.internal.scan.Decoded;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Background;
import dev.marquetry.internal.work.Meter;
import java.util.List;
import java.util.function.Consumer;

/** A dataset whose footers have been read, and the scans of it. Each scan is a job with resources of its own. */
public record ScanJob(InputSettings settings, Dataset dataset, List<KeyValue> footerKeys) {
    public static ScanJob open(InputSettings settings, Storage storage, Meter meter) {
        return Jobs.run(settings, storage, meter, resources -> {
            Dataset dataset = Jobs.open(settings, resources);
            Rewrite reading = new Rewrite(dataset.schema(), false, settings.where() != null, false);
            return new ScanJob(settings, dataset, dataset.footerKeys().carry(reading).keys());
        });
    }

    /** Shows each batch to a visitor, on any thread and in any order, and returns how many rows there were. */
    public long visit(Consumer<Decoded> visitor, Storage storage, Meter meter) {
        return Jobs.run(
                settings, storage, meter, resources -> BatchScan.visit(dataset.using(resources), visitor, resources));
    }

    /** Starts to fill a queue. */
    public Background fill(BatchQueue queue, Storage storage, Meter meter) {
        Background job = new Background("marquetry-reader", () -> {
            try {
                Jobs.run(settings, storage, meter, resources -> BatchScan.fill(dataset.using(resources), queue, resources));
                queue.end(null);
            } catch (Throwable e) {
                queue.end(e);
            }
        });
        job.start();
        return job;
    }
}
