package dev.marquetry.internal.inbox;

import dev.marquetry.internal.batch.Vocabulary;
import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.dataset.DeclaredInput;
import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.ColumnGroups;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Budget;
import dev.marquetry.internal.source.Tally;
import dev.marquetry.internal.storage.ScratchFile;
import dev.marquetry.internal.tape.Tapes;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The writer's side of an inbox, run by the writer's own thread. It joins small batches and cuts large ones into blocks
 * that fit the cache, and packs those into deliveries. Where they end depends only on the batches, never on timing.
 *
 * <p>Collecting rows cannot be repeated, so it borrows from a small budget of its own, which the engine cannot exhaust.
 * Blocks lie on the job's tapes, and spill like any other.
 */
public final class Packer {
    private static final long BLOCK_BYTES = 2 << 20;

    /** Blocks of a wide table are larger, so that a column's part is not mostly its header. */
    private static final long BLOCK_BYTES_PER_COLUMN = 16 << 10;

    /** A block takes at most this part of the budget. */
    private static final int BLOCK_PART = 48;

    /** Aiming at this much of the room that is left seldom needs a second try. */
    private static final double FILL = 0.9;

    /** Vectors take up to this many times their rows' weight, with their indexes and their room to grow. */
    private static final int GROWTH = 6;

    /** What a vector takes however few its rows are, and what a kernel's batches take. */
    private static final long VECTOR_BYTES = 2 << 10;

    private static final long KERNEL_BYTES = 256 << 10;

    /** What the heap holds for a block, even if it is spilled. */
    private static final int BLOCK_OBJECT_BYTES = 400;

    /** Enough of a delivery for one thread to make a run of the usual length. */
    private static final long DELIVERY_BYTES_PER_THREAD = 24 << 20;

    private static final int MOST_THREADS_PER_DELIVERY = 8;

    /** One delivery, and also all that wait together, take at most this part of the budget. */
    private static final int DELIVERY_PART = 8;

    private static final int MOST_WAITING = 3;

    /** In a sort, a delivery is at least this part of all before it, so that runs grow longer rather than many. */
    private static final int SORTED_PART = 64;

    /** Vocabularies take at most this part of the budget; further columns go without. */
    private static final int VOCABULARY_PART = 64;

    /** How much the engine wants at a time. */
    public enum Appetite {
        /** Deliveries of one size, which are written as they come. */
        STEADY,
        /** Ever larger ones, since they are kept until the end. */
        GROWING,
        /** All rows in one, to be read more than once. */
        ALL
    }

    private final DeclaredInput input;
    private final Inbox inbox;
    private final Appetite appetite;
    private final Tapes tapes;
    private final Resources resources;
    private final ColumnGroups oneGroup;
    private final long blockBytes;
    private final Budget trayBudget;

    /** By the number of their column among the declared ones, and among the chosen ones. */
    private final Map<Integer, Vocabulary> declaredVocabularies = new HashMap<>();

    private final Map<Integer, Vocabulary> vocabularies = new HashMap<>();

    private @Nullable Tray tray;
    private long trayBytes;

    /** What the latest rows weighed, as a guess for the next. */
    private double rowBytes = Long.BYTES;

    private List<Block> blocks = new ArrayList<>();
    private Tally tally;
    private long blocksBytes;
    private long deliveredBytes;
    private long rowsKept;

    public Packer(DeclaredInput input, Inbox inbox, Appetite appetite, Tapes tapes, Resources resources) {
        this.input = input;
        this.inbox = inbox;
        this.appetite = appetite;
        this.tapes = tapes;
        this.resources = resources;
        this.tally = new Tally(input.schema());
        int[] columns = new int[input.schema().columns().size()];
        Arrays.setAll(columns, column -> column);
        this.oneGroup = ColumnGroups.of(columns, new int[0], new double[columns.length], 0);
        int declared = input.declaredSchema().columns().size();
        this.blockBytes = Math.min(
                Math.max(BLOCK_BYTES, BLOCK_BYTES_PER_COLUMN * declared),
                resources.budget().limit() / BLOCK_PART);
        this.trayBudget = new Budget(GROWTH * blockBytes + VECTOR_BYTES * declared + KERNEL_BYTES);
        long most = resources.budget().limit() / VOCABULARY_PART / Vocabulary.BYTES;
        for (int column = 0; column < columns.length && vocabularies.size() < most; column++) {
            Shape shape = Shape.of(input.schema().column(column));
            if (shape.binary()) {
                Vocabulary vocabulary = new Vocabulary(shape.width());
                vocabularies.put(column, vocabulary);
                declaredVocabularies.put(input.declaredColumn(column), vocabulary);
            }
        }
        resources.budget().setAside(trayBudget.limit() + (long) vocabularies.size() * Vocabulary.BYTES);
    }

    /** Copies a batch, and waits while the engine is behind. After a failure nothing more may be written. */
    public void write(Rows batch) {
        inbox.enter();
        try {
            for (int from = 0; from < batch.count(); ) {
                from = take(batch, from);
            }
        } finally {
            inbox.leave();
        }
    }

    /** Space beside the job's spills. It is made while the job is sure to keep its folder. */
    public ScratchFile createScratch() {
        inbox.enter();
        try {
            return tapes.createScratch();
        } finally {
            inbox.leave();
        }
    }

    /** Delivers what is left, as the last rows. */
    public void finish() {
        inbox.enter();
        try {
            storeTray();
            inbox.put(new Delivery(blocks, vocabularies, tally, true), Long.MAX_VALUE);
        } finally {
            inbox.leave();
        }
    }

    /** The rows that passed the filter. For the engine's thread, once it has the last delivery. */
    public long rowsKept() {
        return rowsKept;
    }

    /** Takes as many rows as the tray has room for, and returns the first that is left. */
    private int take(Rows batch, int from) {
        long room = blockBytes - trayBytes;
        int count;
        long bytes;
        do {
            count = (int) Math.max(1, Math.min(batch.count() - from, FILL * room / rowBytes));
            bytes = batch.bytes(from, from + count);
            rowBytes = (double) bytes / count;
        } while (bytes > room && count > 1);
        if (bytes > room && tray != null) {
            storeTray();
            return from;
        }
        if (tray == null) {
            if (bytes > room) {
                // A row that is larger than a block needs the job's own budget, and has it to itself.
                inbox.awaitIdle();
            }
            tray = new Tray(
                    input, declaredVocabularies, count, (bytes > room ? resources.budget() : trayBudget).open());
        }
        tray.add(batch, from, from + count);
        trayBytes += bytes;
        if (trayBytes > blockBytes / 2) {
            storeTray();
        }
        return from + count;
    }

    private void storeTray() {
        if (tray == null) {
            return;
        }
        Block block;
        try (Tray full = tray) {
            tray = null;
            block = store(full);
            blocksBytes += block == null ? 0 : trayBytes * block.rows() / full.rows();
        }
        trayBytes = 0;
        if (block != null) {
            blocks.add(block);
            rowsKept += block.rows();
            if (appetite == Appetite.ALL) {
                resources.budget().setAside(BLOCK_OBJECT_BYTES);
                resources.meter().advance(block.rows());
            } else {
                deliverIfFull();
            }
        }
    }

    private @Nullable Block store(Tray full) {
        inbox.checkOpen();
        try {
            return full.store(oneGroup, tally, tapes, resources);
        } catch (Failure failure) {
            if (failure.kind() != Failure.Kind.MEMORY) {
                throw failure;
            }
        }
        inbox.awaitIdle();
        return full.store(oneGroup, tally, tapes, resources);
    }

    private void deliverIfFull() {
        long most = resources.budget().limit() / DELIVERY_PART;
        long usual = DELIVERY_BYTES_PER_THREAD * Math.min(resources.workers().threads(), MOST_THREADS_PER_DELIVERY);
        long wanted = Math.min(most, Math.max(usual, appetite == Appetite.GROWING ? deliveredBytes / SORTED_PART : 0));
        if (blocksBytes >= wanted) {
            Delivery delivery = new Delivery(blocks, vocabularies, tally, false);
            deliveredBytes += blocksBytes;
            blocks = new ArrayList<>();
            tally = new Tally(input.schema());
            blocksBytes = 0;
            inbox.put(delivery, Math.min(MOST_WAITING, most / wanted));
        }
    }
}
