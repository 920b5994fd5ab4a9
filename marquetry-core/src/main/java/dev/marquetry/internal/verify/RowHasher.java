package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Digests a source, stripe by stripe. The columns that fit in memory together are read side by side, a block at a time.
 * A wider table takes several such groups one after the other, and between them holds the unfinished hashes of all of
 * the stripe's rows.
 */
final class RowHasher {
    private static final int BYTES_PER_ROW = 2 * Long.BYTES;

    private static final int STRIPE_ROWS = 256 * 1024;

    /** More pages than this would push each other out of the cache. */
    private static final int WIDEST_GROUP = 32;

    private final List<Operand> operands;
    private final Resources resources;
    private final int blockRows;
    private final int groupWidth;
    private final List<Stripe> stripes;

    /** The numbers of the operands, in the order in which they are read. */
    private final List<Integer> turns = new ArrayList<>();

    /** The {@code leading} columns are read first, so that they share a group. */
    RowHasher(Source source, List<Operand> operands, Set<Integer> leading, Resources resources) {
        this.operands = operands;
        this.resources = resources;
        long heaviest = 0;
        long readerBytes = 1;
        for (Operand operand : operands) {
            ColumnWeight weight = source.weight(operand.column().index());
            heaviest = Math.max(heaviest, Math.max(weight.decodedBytes(), weight.entries() * Long.BYTES));
            readerBytes += Blocks.readerBytes(weight);
            turns.add(leading.contains(operand.column().index()) ? 0 : turns.size(), turns.size());
        }
        int threads = Blocks.admitThreads(resources);
        // A third each for open columns, for the hashes of a stripe's rows, and for footers and wrong estimates.
        long share = resources.budget().limit() / threads / 3;
        blockRows = Blocks.rows(heaviest, source.rows());
        groupWidth = (int) Math.max(1, Math.min(WIDEST_GROUP, (double) operands.size() * share / readerBytes));
        int mostRows = (int) Math.min(Arena.MAX_LENGTH, Math.max(1, share / BYTES_PER_ROW));
        // Asking for stripes for more threads is what splits a row group that is too long.
        long parts = Math.min(Integer.MAX_VALUE, Math.max(threads, source.rows() * 9 / 16 / mostRows + 1));
        // A row group that is split is audited in a second reading, so one stays whole up to a thread's share.
        long mostWhole = Math.min(mostRows, source.rows() / threads + 1);
        stripes = source.stripes(Math.min(STRIPE_ROWS, mostRows), (int) parts, STRIPE_ROWS, mostWhole);
    }

    List<Stripe> stripes() {
        return stripes;
    }

    Digest digest(List<StripeCheck.Opener> checks) {
        Digest total = new Digest(operands.size());
        resources.workers().forEachWithinBudget(stripes.size(), index -> {
            total.add(digest(index, checks));
            resources.meter().advance(stripes.get(index).rows());
        });
        return total;
    }

    private Digest digest(int stripe, List<StripeCheck.Opener> openers) {
        boolean[] retry = {false};
        return resources.workers().shrinking(blockRows, rows -> {
            boolean frugal = retry[0];
            retry[0] = true;
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripes.get(stripe).open(arena);
                    Pass pass = new Pass(reader, rows, frugal, arena)) {
                for (StripeCheck.Opener opener : openers) {
                    pass.checks.add(opener.open(stripe, reader, rows, arena));
                }
                return pass.run();
            }
        });
    }

    private final class Pass implements AutoCloseable {
        private final StripeReader stripe;
        private final int rowsAtOnce;
        private final int width;
        private final List<StripeCheck> checks = new ArrayList<>();

        /** The checks that are shown the blocks. */
        private final List<StripeCheck> watching;

        private final Digest digest = new Digest(operands.size());
        private final long[] cells;
        private final long[] lows;
        private final long[] highs;

        /** The halves of the hashes of all rows, between groups. */
        private final long[] heldLows;

        private final long[] heldHighs;

        /** A frugal pass, which is a second attempt, has as little open at once as it can. */
        Pass(StripeReader stripe, int rowsAtOnce, boolean frugal, Arena arena) {
            this.stripe = stripe;
            this.rowsAtOnce = rowsAtOnce;
            this.width = frugal ? 1 : groupWidth;
            this.watching = frugal ? List.of() : checks;
            this.cells = arena.longs(rowsAtOnce);
            this.lows = arena.longs(rowsAtOnce);
            this.highs = arena.longs(rowsAtOnce);
            this.heldLows = arena.longs(operands.size() <= width ? 0 : stripe.rows());
            this.heldHighs = arena.longs(operands.size() <= width ? 0 : stripe.rows());
        }

        Digest run() {
            // With no column in common there is still one group, which counts the rows.
            for (int first = 0; first == 0 || first < operands.size(); first += width) {
                List<CellHasher> group = new ArrayList<>();
                try {
                    Set<Integer> columns = new HashSet<>();
                    for (int number : turns.subList(first, Math.min(operands.size(), first + width))) {
                        group.add(new CellHasher(operands.get(number), number, stripe, resources.budget()));
                        columns.add(operands.get(number).column().index());
                    }
                    watching.forEach(check -> check.startGroup(columns));
                    for (long row = 0; row < stripe.rows(); ) {
                        row += hashBlock(group, first, row);
                    }
                } finally {
                    group.forEach(CellHasher::close);
                }
            }
            checks.forEach(StripeCheck::finish);
            return digest;
        }

        /** Returns how many rows it took. */
        private int hashBlock(List<CellHasher> group, int firstTurn, long row) {
            resources.workers().checkStopped();
            int count = (int) Math.min(rowsAtOnce, stripe.rows() - row);
            for (StripeCheck check : watching) {
                count = (int) Math.min(count, check.rowsWanted());
            }
            if (firstTurn == 0) {
                Arrays.fill(lows, 0, count, 0);
                Arrays.fill(highs, 0, count, 0);
            } else {
                System.arraycopy(heldLows, (int) row, lows, 0, count);
                System.arraycopy(heldHighs, (int) row, highs, 0, count);
            }
            Map<Integer, Vector> block = new HashMap<>();
            for (int i = 0; i < group.size(); i++) {
                int number = turns.get(firstTurn + i);
                block.put(operands.get(number).column().index(), group.get(i).hash(count, cells));
                digest.addCells(number, cells, count, lows, highs);
            }
            if (firstTurn + group.size() == operands.size()) {
                digest.addRows(lows, highs, count);
            } else {
                System.arraycopy(lows, 0, heldLows, (int) row, count);
                System.arraycopy(highs, 0, heldHighs, (int) row, count);
            }
            for (StripeCheck check : watching) {
                check.see(block, count);
            }
            return count;
        }

        @Override
        public void close() {
            checks.forEach(StripeCheck::close);
        }
    }
}
