package dev.marquetry.internal.scan;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * One scan. Each <em>lane</em> takes the next stripe and reads it batch by batch; threads without a lane share the
 * lanes' fields. Sizes come from estimates, so when memory runs out the scan goes on from the rows that it has
 * delivered, with fewer lanes and then with smaller batches.
 */
public final class BatchScan {
    /** Smaller batches stay in cache, but cost more: what runs once a batch gets hot, and has to be compiled. */
    private static final int MOST_ROWS = 1 << 15;

    /** Footers weigh repeated bytes as codes. Where they are expanded, a first batch finds out what they weigh. */
    private static final int TRIAL_ROWS = 1 << 10;

    private static final int STRIPE_ROWS = 1 << 17;
    private static final long MOST_BATCH_BYTES = 8 << 20;
    private static final long MOST_DICTIONARY_BYTES = 8 << 20;
    private static final long USUAL_PAGE_BYTES = 1 << 20;
    private static final long SMALL_BUFFER_BYTES = 32 << 10;

    /** Buffering more for a reader in order costs more in fresh memory than further lanes gain. */
    private static final long MOST_WAITING_BYTES_PER_THREAD = 16 << 20;

    private static final int WAITING_BATCHES = 4;

    private final Source source;
    private final Resources resources;
    private final Receiver receiver;
    private final BatchForm form;
    private final List<Stripe> stripes;
    private final long[] delivered;
    private final boolean[] finished;
    private final AtomicInteger nextStripe = new AtomicInteger();
    private final AtomicInteger busyLanes = new AtomicInteger();
    private int lanes;
    private long batchBytes;
    private int batchRows;
    private int waitingBatches;
    private long dictionaryBytes;
    private volatile boolean halted;

    private BatchScan(Source source, boolean ordered, BatchForm form, Receiver receiver, Resources resources) {
        this.source = source;
        this.resources = resources;
        this.receiver = receiver;
        this.form = form;
        // A reader in order has no use for parts of a row group, as it cannot hold them.
        this.stripes =
                source.stripes(STRIPE_ROWS, ordered ? 1 : resources.workers().threads());
        this.delivered = new long[stripes.size()];
        this.finished = new boolean[stripes.size()];
        chooseSizes(ordered);
    }

    /** Shows each batch to a visitor, on any thread and in any order, and returns how many rows there were. */
    public static long visit(Source source, Consumer<Decoded> visitor, Resources resources) {
        Receiver receiver = (stripe, batch) -> {
            try (batch) {
                visitor.accept(batch);
            }
        };
        return new BatchScan(source, false, BatchForm.AS_STORED, receiver, resources).run();
    }

    /** Fills a queue, as fast as its reader empties it. */
    public static long fill(Source source, BatchForm form, BatchQueue queue, Resources resources) {
        return new BatchScan(source, true, form, queue, resources).run();
    }

    private void chooseSizes(boolean ordered) {
        int threads = resources.workers().threads();
        long limit = resources.budget().limit();
        double rowBytes = 1;
        long pageBytes = 0;
        for (Column column : source.schema().columns()) {
            ColumnWeight weight = source.weight(column.index());
            long textBytes = Shape.of(column).binary() ? weight.decodedBytes() : 0;
            rowBytes += (double) (weight.entries() * Long.BYTES + textBytes) / Math.max(1, source.rows());
            // A page as stored and decompressed, and a dictionary.
            pageBytes += 3 * Math.min(weight.largestChunk(), USUAL_PAGE_BYTES) + SMALL_BUFFER_BYTES;
        }
        batchBytes = Math.min(MOST_BATCH_BYTES, limit / 32);
        batchRows = (int) Math.max(1, Math.min(MOST_ROWS, batchBytes / (rowBytes + (double) form.addedBytes())));
        long admitted = limit * 2 / 3 / (pageBytes + (long) (2 * batchRows * rowBytes));
        long longest = 1;
        for (Stripe stripe : stripes) {
            longest = Math.max(longest, stripe.rows());
        }
        if (ordered) {
            long room = Math.min(limit / 4, MOST_WAITING_BYTES_PER_THREAD * threads);
            admitted = Math.min(admitted, (long) (room / (rowBytes * longest)));
        }
        lanes = (int) Math.max(1, Math.min(Math.min(threads, stripes.size()), admitted));
        waitingBatches = lanes == 1 ? WAITING_BATCHES : (int) Math.min(Integer.MAX_VALUE, longest / batchRows + 1);
        dictionaryBytes = form.coded() ? Math.min(MOST_DICTIONARY_BYTES, limit / 8 / lanes) : 0;
    }

    private long run() {
        resources.meter().begin(Meter.Phase.READ, source.rows());
        while (true) {
            try {
                halted = false;
                nextStripe.set(0);
                receiver.begin(lanes, waitingBatches);
                resources.workers().forEach(lanes, lane -> runLane());
                resources.workers().checkStopped();
                long rows = 0;
                for (long some : delivered) {
                    rows += some;
                }
                return rows;
            } catch (Failure failure) {
                if (failure.kind() != Failure.Kind.MEMORY) {
                    throw failure;
                }
                if (!retreat()) {
                    throw withRemedy(failure);
                }
            }
        }
    }

    /** The column that a shortage names may be only the last of many to ask. */
    private Failure withRemedy(Failure shortage) {
        int columns = source.schema().columns().size();
        return columns == 1
                ? shortage
                : Failure.memory(shortage.getMessage() + ". A scan holds a page of each of its " + columns
                        + " columns at once, so choosing fewer may also do");
    }

    /** Asks for less memory, and returns false if it cannot. */
    private boolean retreat() {
        if (lanes > 1) {
            lanes /= 2;
        } else if (batchRows > 1 || waitingBatches > 1 || !resources.workers().isAlone()) {
            resources.workers().limit(1);
            batchRows = Math.max(1, batchRows / 8);
            dictionaryBytes = 0;
        } else {
            return false;
        }
        waitingBatches = 1;
        for (int stripe = 0; stripe < stripes.size(); stripe++) {
            long rows = receiver.takeBack(stripe);
            delivered[stripe] -= rows;
            finished[stripe] &= rows == 0;
        }
        return true;
    }

    private void runLane() {
        busyLanes.incrementAndGet();
        try {
            int stripe;
            while (!halted && (stripe = nextStripe.getAndIncrement()) < stripes.size()) {
                if (!finished[stripe]) {
                    read(stripe);
                }
            }
        } catch (Throwable e) {
            halted = true;
            receiver.halt();
            throw e;
        } finally {
            busyLanes.decrementAndGet();
        }
    }

    private int nextRows(StripeCursor cursor) {
        return form.coded()
                ? batchRows
                : (int) Math.min(batchRows, cursor.rowsIn(batchBytes).orElse(TRIAL_ROWS));
    }

    private void read(int stripe) {
        try (Arena arena = resources.budget().open();
                StripeReader reader = stripes.get(stripe).open(arena);
                StripeCursor cursor = new StripeCursor(source, reader, dictionaryBytes, resources)) {
            for (long again = delivered[stripe], rows; again > 0; again -= rows) {
                rows = Math.min(again, nextRows(cursor));
                cursor.next((int) rows, false).close();
            }
            while (cursor.left() > 0) {
                receiver.awaitRoom(stripe);
                if (halted) {
                    return;
                }
                int rows = (int) Math.min(cursor.left(), nextRows(cursor));
                receiver.accept(
                        stripe,
                        cursor.next(rows, busyLanes.get() < resources.workers().threads()));
                delivered[stripe] += rows;
                resources.meter().advance(rows);
            }
        }
        finished[stripe] = true;
        receiver.finish(stripe);
        resources.meter().advance(stripes.get(stripe).rows() - delivered[stripe]);
    }
}
