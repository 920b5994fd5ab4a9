package dev.marquetry.internal.verify;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Digests stripes. The columns that fit in memory together are read side by side, a block at a time. A wider table takes
 * several such groups one after the other, and between them holds the unfinished hashes of all of the stripe's rows.
 */
final class RowHasher {
    static final int BYTES_PER_ROW = 2 * Long.BYTES;

    /** More pages than this would push each other out of the cache. */
    private static final int WIDEST_GROUP = 32;

    private final List<Operand> operands;
    private final Resources resources;
    private final int blockRows;
    private final int groupWidth;

    RowHasher(Source source, List<Operand> operands, long readerAllowance, Resources resources) {
        this.operands = operands;
        this.resources = resources;
        long heaviest = 0;
        long readerBytes = 1;
        for (Operand operand : operands) {
            ColumnWeight weight = source.weight(operand.column().index());
            heaviest = Math.max(heaviest, Math.max(weight.decodedBytes(), weight.entries() * Long.BYTES));
            readerBytes += Blocks.readerBytes(weight);
        }
        blockRows = Blocks.rows(heaviest, source.rows());
        groupWidth =
                (int) Math.max(1, Math.min(WIDEST_GROUP, (double) operands.size() * readerAllowance / readerBytes));
    }

    Digest digest(Stripe stripe) {
        // A second attempt opens as little as it can.
        boolean[] retry = {false};
        return Blocks.shrinking(blockRows, resources, rows -> {
            int width = retry[0] ? 1 : groupWidth;
            retry[0] = true;
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                return new Pass(reader, rows, width, arena).run();
            }
        });
    }

    private final class Pass {
        private final StripeReader stripe;
        private final int rowsAtOnce;
        private final int width;
        private final boolean oneGroup;
        private final Digest digest = new Digest(operands.size());
        private final long[] cells;
        private final long[] lows;
        private final long[] highs;

        Pass(StripeReader stripe, int rowsAtOnce, int width, Arena arena) {
            this.stripe = stripe;
            this.rowsAtOnce = rowsAtOnce;
            this.width = width;
            this.oneGroup = operands.size() <= width;
            this.cells = arena.longs(rowsAtOnce);
            this.lows = arena.longs(oneGroup ? rowsAtOnce : stripe.rows());
            this.highs = arena.longs(oneGroup ? rowsAtOnce : stripe.rows());
        }

        Digest run() {
            // With no column in common there is still one group, which counts the rows.
            for (int first = 0; first == 0 || first < operands.size(); first += width) {
                List<CellHasher> group = new ArrayList<>();
                try {
                    for (int i = first; i < Math.min(operands.size(), first + width); i++) {
                        group.add(new CellHasher(operands.get(i), i, stripe, resources.budget()));
                    }
                    hashGroup(group, first);
                } finally {
                    group.forEach(CellHasher::close);
                }
            }
            return digest;
        }

        private void hashGroup(List<CellHasher> group, int firstColumn) {
            for (long row = 0; row < stripe.rows(); row += rowsAtOnce) {
                resources.workers().checkStopped();
                int count = (int) Math.min(rowsAtOnce, stripe.rows() - row);
                int at = oneGroup ? 0 : (int) row;
                if (firstColumn == 0) {
                    Arrays.fill(lows, at, at + count, 0);
                    Arrays.fill(highs, at, at + count, 0);
                }
                for (int i = 0; i < group.size(); i++) {
                    group.get(i).hash(count, cells);
                    digest.addCells(firstColumn + i, cells, count, lows, highs, at);
                }
                if (firstColumn + group.size() == operands.size()) {
                    digest.addRows(lows, highs, at, count);
                }
            }
        }
    }
}
