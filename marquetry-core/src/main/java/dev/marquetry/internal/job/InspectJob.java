package dev.marquetry.internal.job;

import dev.marquetry.internal.inspect.Findings;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import java.util.List;

/** Describes a dataset's layout from its footers. It reports damaged files and clashing schemas, and goes on. */
public final class InspectJob {
    private InspectJob() {}

    /** {@code named} and {@code others} choose the ranges to measure, as for {@link Findings#gather}. */
    public static Findings run(InputSettings settings, List<String> named, int others, Storage storage, Meter meter) {
        return Jobs.run(
                settings,
                storage,
                meter,
                resources -> Findings.gather(Jobs.request(settings, resources), named, others, resources));
    }
}
