package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.DatasetRequest;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.function.Function;

/** What every job does first and last. */
final class Jobs {
    private Jobs() {}

    /** Runs a job with a budget, threads, codecs and storage of its own, none of which outlives the call. */
    static <T> T run(InputSettings settings, Storage storage, Meter meter, Function<Resources, T> job) {
        try (Codecs codecs = new Codecs()) {
            return Workers.run(
                    settings.threads(),
                    workers ->
                            job.apply(new Resources(storage, new Budget(settings.memory()), workers, codecs, meter)));
        } finally {
            storage.close();
        }
    }

    static Dataset open(InputSettings settings, Resources resources) {
        return Dataset.open(request(settings), resources);
    }

    static DatasetRequest request(InputSettings settings) {
        return new DatasetRequest(settings.inputs(), settings.columns(), settings.where(), settings.sourceColumn());
    }
}
