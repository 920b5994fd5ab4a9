package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.source.Stripe;
import java.util.ArrayList;
import java.util.List;

/** Cuts files into stripes at the ends of row groups, within each thread's share of descriptors and memory. */
final class StripePlanner {
    /** Open input files of all threads together, which leaves room for outputs under a limit of 256. */
    private static final int DESCRIPTORS = 96;

    /** Footers and small files of all open stripes take at most this part of the budget. */
    private static final int HELD_PART = 5;

    /** The most that a stripe keeps of the pages that its filter has read. */
    private static final int MOST_KEPT_BYTES = 64 << 20;

    private final List<DataFile> files;
    private final Scan scan;
    private final List<Stripe> stripes = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private long rows;
    private long heldBytes;
    private long mostHeld;
    private int descriptors;

    StripePlanner(List<DataFile> files, Scan scan) {
        this.files = files;
        this.scan = scan;
    }

    /** As {@link Source#stripes} describes. A planner plans once. */
    List<Stripe> plan(int wantedRows, int threads, long leastWhole, long mostWhole) {
        long total = 0;
        for (DataFile file : files) {
            total += file.rows();
        }
        // The engine takes a quarter more as one block.
        long mostGathered = wantedRows + wantedRows / 4L;
        // The slack keeps nearly equal row groups in as many parts each, so that threads end together.
        long share = total / (2L * threads) + 1;
        long mostUnsplit = Math.max(Math.max(mostGathered, mostWhole), share + share / 8);
        mostHeld = scan.resources().budget().limit() / HELD_PART / threads;
        if (!scan.filter().passesAll()) {
            // At a bit for each row, a stripe's masks then take an eighth of what it may hold.
            mostUnsplit = Math.min(mostUnsplit, Math.max(mostGathered, mostHeld));
        }
        for (DataFile file : files) {
            Piece whole = new Piece(file, 0, file.rows());
            if (heldBytes + whole.heldBytes() > mostHeld
                    || (!whole.isReadAtOnce() && descriptors >= DESCRIPTORS / threads)) {
                finishStripe();
            }
            long first = file.firstRow();
            for (long end : file.summary().ends()) {
                for (long parts = (end - first - 1) / mostUnsplit + 1; parts > 0; parts--) {
                    long length = (end - first) / parts;
                    boolean alone = length >= leastWhole && length <= mostWhole;
                    if (alone || rows >= wantedRows || rows + length > mostGathered) {
                        finishStripe();
                    }
                    add(file, first, first + length);
                    first += length;
                    if (alone) {
                        finishStripe();
                    }
                }
            }
        }
        finishStripe();
        return stripes;
    }

    private void add(DataFile file, long first, long end) {
        boolean continues = first > file.firstRow() && !pieces.isEmpty();
        if (continues) {
            Piece last = pieces.remove(pieces.size() - 1);
            count(last, -1);
            pieces.add(new Piece(file, last.first(), end));
        } else {
            pieces.add(new Piece(file, first, end));
        }
        count(pieces.get(pieces.size() - 1), 1);
    }

    private void count(Piece piece, int sign) {
        rows += sign * piece.rows();
        heldBytes += sign * piece.heldBytes();
        descriptors += piece.isReadAtOnce() ? 0 : sign;
    }

    private void finishStripe() {
        if (!pieces.isEmpty()) {
            long spare = Math.min(MOST_KEPT_BYTES, (mostHeld - heldBytes) / 2);
            stripes.add(new FileStripe(List.copyOf(pieces), rows, spare, scan));
        }
        pieces.clear();
        rows = 0;
        heldBytes = 0;
        descriptors = 0;
    }
}
