package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Selection;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.order.Recoding;
import dev.marquetry.internal.order.RowSorter;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Steps 1 and 2: reads a stripe as ordered blocks. The keys come first and give each block its order. Then every other
 * column is read from end to end on its own and gathered block by block, so that each page is decoded once and a task
 * has one column's page open, however wide the table or long the row group.
 */
final class StripeSorter {
    private final Context context;
    private final Columns columns;
    private final ColumnGroups groupsOfOneBlock;
    private final ColumnGroups groupsOfManyBlocks;

    StripeSorter(Context context) {
        this.context = context;
        this.columns = context.columns();
        this.groupsOfOneBlock = columns.storedGroups(
                context.sizes().blockRows(), context.sizes().readThreads());
        // A tape cannot spill until its last column is on it, which for many blocks would hold the whole stripe.
        this.groupsOfManyBlocks = columns.singleGroups();
    }

    /** The stripe's blocks. If they do not fit even with the budget to themselves, smaller ones are tried. */
    List<Block> sort(Stripe stripe) {
        int mostRows = (int) Math.min(stripe.rows(), context.sizes().blockRows());
        return context.workers().shrinking(mostRows, blockRows -> {
            Attempt attempt = new Attempt(stripe);
            try {
                return attempt.run(blockRows);
            } catch (Failure failure) {
                attempt.undo();
                throw failure;
            }
        });
    }

    private final class Attempt {
        private final Stripe stripe;
        private final List<Block> blocks = new ArrayList<>();
        private final AtomicLong reported = new AtomicLong();

        Attempt(Stripe stripe) {
            this.stripe = stripe;
        }

        List<Block> run(long blockRows) {
            try (Arena arena = context.arena();
                    StripeReader reader = stripe.open(arena);
                    BlockOrders orders = new BlockOrders(context.tapes())) {
                long rows = reader.rows();
                // Blocks are equal, and may be a quarter larger to spare a short one.
                long count = (rows + blockRows - 1 - (rows > blockRows ? blockRows / 4 : 0)) / blockRows;
                ColumnGroups groups = count == 1 ? groupsOfOneBlock : groupsOfManyBlocks;
                for (long i = 0; i < count; i++) {
                    blocks.add(new Block((int) (rows / count + (i < rows % count ? 1 : 0)), groups));
                }
                if (count > 0) {
                    orderBlocks(reader, orders, arena);
                    Selection only = count == 1 ? orders.get(0, arena) : null;
                    context.workers()
                            .forEach(groups.count() - 1, task -> gatherGroup(reader, groups, task + 1, orders, only));
                }
            }
            report(stripe.rows() - reported.get());
            return blocks;
        }

        void undo() {
            blocks.forEach(Block::close);
            report(-reported.get());
        }

        private void orderBlocks(StripeReader stripeReader, BlockOrders orders, Arena arena) {
            List<ColumnReader> readers = new ArrayList<>();
            try (Arena readerArena = arena.open()) {
                try {
                    for (int column : columns.keyInputs()) {
                        readers.add(stripeReader.column(column, columns.dictionary(column), readerArena));
                    }
                    for (Block block : blocks) {
                        try (Arena blockArena = arena.open()) {
                            orders.add(orderBlock(block, readers, blockArena), blockArena);
                        }
                    }
                } finally {
                    readers.forEach(ColumnReader::close);
                }
            }
        }

        private Selection orderBlock(Block block, List<ColumnReader> readers, Arena arena) {
            Vector[] vectors = new Vector[columns.count()];
            for (int i = 0; i < readers.size(); i++) {
                int column = columns.keyInputs()[i];
                vectors[column] = read(readers.get(i), column, block, arena);
            }
            int next = columns.sourceCount();
            for (DerivedColumn derived : context.plan().derived()) {
                List<Vector> inputs = new ArrayList<>();
                derived.inputs().forEach(column -> inputs.add(vectors[column]));
                vectors[next++] = derived.compute(inputs, block.rows(), arena);
            }
            List<Vector> keyVectors = new ArrayList<>();
            for (Key key : context.plan().keys()) {
                keyVectors.add(vectors[key.column()]);
            }
            Selection order = RowSorter.order(context.plan().keys(), keyVectors, block.rows(), arena);
            block.store(0, (column, target) -> vectors[column].select(order, target), context.tapes());
            return order;
        }

        /** The {@code order} of a lone block is loaded once for all groups. */
        private void gatherGroup(
                StripeReader stripeReader,
                ColumnGroups groups,
                int group,
                BlockOrders orders,
                @Nullable Selection order) {
            try (Arena arena = context.arena()) {
                if (order != null) {
                    Block block = blocks.get(0);
                    block.store(
                            group,
                            (column, target) -> {
                                Vector vector;
                                try (ColumnReader reader =
                                        stripeReader.column(column, columns.dictionary(column), target)) {
                                    vector = read(reader, column, block, target);
                                }
                                return vector.select(order, target);
                            },
                            context.tapes());
                    return;
                }
                int only = groups.columns(group)[0];
                try (ColumnReader reader = stripeReader.column(only, columns.dictionary(only), arena)) {
                    for (int i = 0; i < blocks.size(); i++) {
                        int index = i;
                        Block block = blocks.get(i);
                        block.store(
                                group,
                                (column, target) ->
                                        read(reader, column, block, target).select(orders.get(index, target), target),
                                context.tapes());
                    }
                }
            }
        }

        private Vector read(ColumnReader reader, int column, Block block, Arena arena) {
            context.workers().checkStopped();
            Vector vector = columns.newVector(column, block.rows(), arena);
            reader.read(block.rows(), vector);
            Recoding.tryCodes(vector, columns.dictionary(column), arena);
            if (blocks.size() > 1) {
                report(block.rows() / columns.sourceCount());
            }
            return vector;
        }

        private void report(long rows) {
            reported.addAndGet(rows);
            context.resources().meter().advance(rows);
        }
    }
}
