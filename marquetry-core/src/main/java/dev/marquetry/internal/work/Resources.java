package dev.marquetry.internal.work;

import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.storage.Storage;
import org.jspecify.annotations.Nullable;

/**
 * What every part of one running job shares.
 *
 * @param scheduler the cluster that does the work; null if this process does
 */
public record Resources(
        Storage storage,
        Budget budget,
        Workers workers,
        Codecs codecs,
        Meter meter,
        @Nullable Scheduler scheduler) {
    public Resources(Storage storage, Budget budget, Workers workers, Codecs codecs, Meter meter) {
        this(storage, budget, workers, codecs, meter, null);
    }
}
