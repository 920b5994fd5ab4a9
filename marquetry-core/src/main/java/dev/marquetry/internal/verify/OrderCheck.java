package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Vector;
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
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that a dataset's rows are in an order, across its files and anew in each partition. */
final class OrderCheck {
    private final Dataset dataset;
    private final List<Key> keys;
    private final Resources resources;
    private final List<DataFile> files;
    private final long[] fileStarts;
    private final long[] partitionStarts;

    /** What consecutive rows leave: their fault, counted from their start, or the rows to compare with neighbours. */
    record Outcome(OrderScan.@Nullable Disorder disorder, List<@Nullable Scalar> first, List<@Nullable Scalar> last) {}

    OrderCheck(Dataset dataset, List<Key> keys, Resources resources) {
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

    /** The first row that is out of order, or null, given the outcome of each part of the dataset and its rows. */
    @Nullable
    Remark judge(List<Outcome> outcomes, List<Long> rows) {
        return describe(join(outcomes, starts(rows)).disorder());
    }

    /** The check of all stripes of the dataset. */
    final class Stripes implements StripeCheck.Opener {
        private final long[] starts;
        private final Outcome[] outcomes;

        Stripes(List<Stripe> stripes) {
            starts = starts(stripes.stream().map(Stripe::rows).toList());
            outcomes = new Outcome[stripes.size()];
        }

        @Override
        public StripeCheck open(int stripe, StripeReader reader, int blockRows, Arena arena) {
            OrderScan scan = newScan(starts[stripe], blockRows, arena);
            List<Integer> wanted = keys.stream().map(Key::column).toList();
            return new StripeCheck() {
                private boolean shown;
                private boolean inGroup;

                @Override
                public void startGroup(Set<Integer> columns) {
                    inGroup = columns.containsAll(wanted);
                    shown |= inGroup;
                }

                @Override
                public void see(Map<Integer, Vector> block, int rows) {
                    if (inGroup) {
                        scan.see(block, rows);
                    }
                }

                @Override
                public void finish() {
                    if (!shown) {
                        reader.expect(wanted, Long.MAX_VALUE);
                        scan.scan(key -> reader.column(key.column(), null, arena), reader.rows(), resources.workers());
                    }
                    outcomes[stripe] = new Outcome(scan.disorder(), scan.first(), scan.last());
                }
            };
        }

        /** Once every stripe has been checked. */
        Outcome outcome() {
            return join(List.of(outcomes), starts);
        }
    }

    private static long[] starts(List<Long> rows) {
        long[] starts = new long[rows.size() + 1];
        for (int i = 0; i < rows.size(); i++) {
            starts[i + 1] = starts[i] + rows.get(i);
        }
        return starts;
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
