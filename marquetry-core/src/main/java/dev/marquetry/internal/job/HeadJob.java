package dev.marquetry.internal.job;

import dev.marquetry.internal.rows.FirstRows;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Meter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows the first rows of a dataset. */
public final class HeadJob {
    private HeadJob() {}

    /**
     * Returns how many rows were shown.
     *
     * @param names is given the top-level fields before any row
     * @param visitor returns whether it wants more rows
     */
    public static long run(
            InputSettings settings,
            long rows,
            Consumer<List<String>> names,
            Predicate<Map<String, @Nullable Object>> visitor,
            Storage storage,
            Meter meter) {
        return Jobs.run(settings, storage, meter, resources -> {
            FirstRows first = new FirstRows(Jobs.open(settings, resources), resources);
            names.accept(first.names());
            return first.show(rows, visitor);
        });
    }
}
