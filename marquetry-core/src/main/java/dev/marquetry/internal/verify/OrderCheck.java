package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.Portion;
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

    /** What consecutive rows leave: their fault, counted from their start, or the rows to compare with neighbours. */
    record Outcome(OrderScan.@Nullable Disorder disorder, List<@Nullable Scalar> first, List<@Nullable Scalar> last) {}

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
        return check.describe(check.scan().disorder());
    }

    /** Checks one portion of a dataset. */
    static Outcome scan(Dataset portion, List<Key> keys, Resources resources) {
        return new OrderCheck(portion, keys, resources).scan();
    }

    /** As {@link #run}, given the outcome of each portion. */
    static @Nullable Remark join(
            Dataset dataset, List<Key> keys, List<Portion> portions, List<Outcome> outcomes, Resources resources) {
        long[] starts = new long[portions.size() + 1];
        for (int i = 0; i < portions.size(); i++) {
            starts[i + 1] = starts[i] + portions.get(i).rows();
        }
        OrderCheck check = new OrderCheck(dataset, keys, resources);
        return check.describe(check.join(outcomes, starts).disorder());
    }

    private Outcome scan() {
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
        return join(List.of(outcomes), starts);
    }

    private Outcome join(List<Outcome> outcomes, long[] starts) {
        List<@Nullable Scalar> first =
                outcomes.isEmpty() ? List.of() : outcomes.get(0).first();
        List<@Nullable Scalar> last = List.of();
        try (Arena arena = resources.budget().open()) {
            OrderScan seams = newScan(0, 1, arena);
            for (int i = 0; i < outcomes.size(); i++) {
                Outcome next = outcomes.get(i);
                OrderScan.Disorder disorder = i == 0 ? null : seams.compare(last, next.first(), starts[i]);
                if (disorder == null && next.disorder != null) {
                    disorder = new OrderScan.Disorder(starts[i] + next.disorder.row(), next.disorder.key());
                }
                if (disorder != null) {
                    return new Outcome(disorder, first, last);
                }
                last = next.last();
            }
        }
        return new Outcome(null, first, last);
    }

    private Outcome scan(Stripe stripe, long firstRow, int blockRows) {
        try (Arena arena = resources.budget().open();
                StripeReader reader = stripe.open(arena)) {
            reader.expect(keys.stream().map(Key::column).toList(), Long.MAX_VALUE);
            OrderScan scan = newScan(firstRow, blockRows, arena);
            OrderScan.Disorder disorder =
                    scan.scan(key -> reader.column(key.column(), null, arena), 0, reader.rows(), resources.workers());
            return new Outcome(disorder, scan.first(), scan.last());
        }
    }

    /** A scan whose row 0 is the given one of the dataset. */
    private OrderScan newScan(long firstRow, int blockRows, Arena arena) {
        return new OrderScan(
                dataset.schema(),
                keys,
                false,
                row -> Arrays.binarySearch(partitionStarts, firstRow + row) >= 0,
                blockRows,
                arena);
    }

    private @Nullable Remark describe(OrderScan.@Nullable Disorder disorder) {
        if (disorder == null) {
            return null;
        }
        int file = 0;
        while (fileStarts[file + 1] <= disorder.row()) {
            file++;
        }
        Column column = dataset.schema().column(disorder.key().column());
        return Remark.about(Remark.Kind.ORDER, column, "is out of order")
                .at(files.get(file).entry().location() + ", row " + (disorder.row() - fileStarts[file]));
    }
}
