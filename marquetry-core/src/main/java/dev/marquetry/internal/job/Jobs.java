package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.DatasetRequest;
import dev.marquetry.internal.dataset.listing.ListFile;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.schedule.Scheduler;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** What every job does first and last. */
final class Jobs {
    private Jobs() {}

    /** Runs a job with a budget, threads, codecs and storage of its own, none of which outlives the call. */
    static <T> T run(InputSettings settings, Storage storage, Meter meter, Function<Resources, T> job) {
        Budget budget = new Budget(settings.memory());
        // A cluster finds the caller's job group in what new threads inherit, and leaves its own marks on them.
        Executor executor = settings.scheduler() == null ? settings.executor() : null;
        try (Codecs codecs = new Codecs()) {
            return Workers.run(
                    settings.threads(),
                    executor,
                    workers -> job.apply(new Resources(storage, budget, workers, codecs, meter, settings.scheduler())));
        } finally {
            budget.discardIdle();
            storage.close();
        }
    }

    static Dataset open(InputSettings settings, Resources resources) {
        return Dataset.open(request(settings, resources), resources);
    }

    /** On a cluster, inputs are spelled in full, since its machines have working folders of their own. */
    static List<String> locate(List<String> inputs, Resources resources) {
        Scheduler scheduler = resources.scheduler();
        if (scheduler == null) {
            return inputs;
        }
        List<String> located = new ArrayList<>();
        for (String input : inputs) {
            List<String> lines = input.startsWith("@")
                    ? ListFile.read(resources.storage(), scheduler.locate(input.substring(1)))
                    : List.of(input);
            lines.stream()
                    .filter(line -> !line.isEmpty())
                    .map(scheduler::locate)
                    .forEach(located::add);
        }
        return located;
    }

    static DatasetRequest request(InputSettings settings, Resources resources) {
        return new DatasetRequest(
                locate(settings.inputs(), resources), settings.columns(), settings.where(), settings.sourceColumn());
    }
}
