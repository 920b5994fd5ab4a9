package dev.marquetry;

import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.dataset.Declaration;
import dev.marquetry.internal.job.RewriteReport;
import dev.marquetry.internal.job.SinkRequest;
import dev.marquetry.internal.scan.BatchForm;
import java.util.List;
import java.util.function.Supplier;

/**
 * What {@code marquetry-arrow} needs of the API's insides. Not API: it may change in any release.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc does allow the tag on a class.
public final class Internals {
    private Internals() {}

    /** The columns of a dataset, with their categories, which this reads. */
    public static Declaration declaration(Dataset dataset) {
        return dataset.declaration();
    }

    /** Like {@link Dataset#reader}, with bytes that never come as codes, for a caller that adds so much to each row. */
    public static BatchReader plainReader(Dataset dataset, long addedBytes) {
        return dataset.reader(new BatchForm(false, addedBytes));
    }

    /** The arrays of a batch. */
    public static List<ColumnData> data(Batch batch) {
        return batch.data();
    }

    /** A job's options, for a sink whose schema is yet to come. */
    public static SinkRequest sinkRequest(Job job, String output) {
        return job.sinkRequest(output);
    }

    /** The result of a job from {@link #sinkRequest}. */
    public static Result result(SinkRequest request, RewriteReport report) {
        return new Result(report, ((PhaseMeter) request.meter()).finish());
    }

    /** Calls internal code, and throws its failures as the API's. */
    public static <T> T call(Supplier<T> call) {
        return MarquetryException.translating(call);
    }

    /** The same as {@link #call}, without a result. */
    public static void run(Runnable action) {
        MarquetryException.translating(() -> {
            action.run();
            return action;
        });
    }
}
