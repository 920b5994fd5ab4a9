package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.logical.Scalar;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks that a dataset's rows are in an order, across its files and anew in each partition. */
final class OrderCheck {
    private static final int STRIPE_ROWS = 1 << 20;

    private final Dataset dataset;
    private final List<Key> keys;
    private final Resources resources;
    private final List<DataFile> files;
    private final long[] fileStarts;
    private final long[] partitionStarts;

    /** What a stripe leaves: its fault, or the rows to compare with its neighbours'. */
    private record Outcome(
            OrderScan.@Nullable Disorder disorder, List<@Nullable Scalar> first, List<@Nullable Scalar> last) {}

    private OrderCheck(Dataset dataset, List<Key> keys, Resources resources) {
        this.dataset = dataset;
        this.keys = keys;
        this.resources = resources;
        this.files = dataset.files();
        this.fileStarts = new long[files.size() + 1];
        long[] starts = new long[files.size()];
        int partitions = 0;
        String previous = null;
        for (int file = 0; file < files.size(); file++) {
            String partition = HiveNames.identity(files.get(file).partitionPath());
            if (!partition.equals(previous)) {
                starts[partitions++] = fileStarts[file];
            }
            previous = partition;
            fileStarts[file + 1] = fileStarts[file] + files.get(file).rows();
        }
        this.partitionStarts = Arrays.copyOf(starts, partitions);
    }

    /** The first row that is out of order, or null. */
    static @Nullable Remark run(Dataset dataset, List<Key> keys, Resources resources) {
        OrderCheck check = new OrderCheck(dataset, keys, resources);
        OrderScan.Disorder disorder = check.find();
        return disorder == null ? null : check.describe(disorder);
    }

    private OrderScan.@Nullable Disorder find() {
        List<Stripe> stripes = dataset.stripes(STRIPE_ROWS, Blocks.admitThreads(resources));
        long[] starts = new long[stripes.size() + 1];
        for (int i = 0; i < stripes.size(); i++) {
            starts[i + 1] = starts[i] + stripes.get(i).rows();
        }
        long bytes = 0;
        for (Key key : keys) {
            bytes += dataset.weight(key.column()).decodedBytes();
        }
        int blockRows = Blocks.rows(bytes, dataset.rows());
        Outcome[] outcomes = new Outcome[stripes.size()];
        resources.workers().forEachWithinBudget(stripes.size(), i -> {
            outcomes[i] = Blocks.shrinking(blockRows, resources, rows -> scan(stripes.get(i), starts[i], rows));
            resources.meter().advance(stripes.get(i).rows());
        });
        try (Arena arena = resources.budget().open()) {
            OrderScan seams = newScan(1, arena);
            for (int i = 0; i < outcomes.length; i++) {
                OrderScan.Disorder seam =
                        i == 0 ? null : seams.compare(outcomes[i - 1].last(), outcomes[i].first(), starts[i]);
                if (seam != null || outcomes[i].disorder() != null) {
                    return seam != null ? seam : outcomes[i].disorder();
                }
            }
        }
        return null;
    }

    private Outcome scan(Stripe stripe, long firstRow, int blockRows) {
        try (Arena arena = resources.budget().open();
                StripeReader reader = stripe.open(arena)) {
            OrderScan scan = newScan(blockRows, arena);
            OrderScan.Disorder disorder = scan.scan(
                    key -> reader.column(key.column(), null, arena), firstRow, reader.rows(), resources.workers());
            return new Outcome(disorder, scan.first(), scan.last());
        }
    }

    private OrderScan newScan(int blockRows, Arena arena) {
        return new OrderScan(
                dataset.schema(), keys, false, row -> Arrays.binarySearch(partitionStarts, row) >= 0, blockRows, arena);
    }

    private Remark describe(OrderScan.Disorder disorder) {
        int file = 0;
        while (fileStarts[file + 1] <= disorder.row()) {
            file++;
        }
        Column column = dataset.schema().column(disorder.key().column());
        return Remark.about(Remark.Kind.ORDER, column, "is out of order")
                .at(files.get(file).entry().location() + ", row " + (disorder.row() - fileStarts[file]));
    }
}
