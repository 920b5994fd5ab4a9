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
        mostHeld = scan.resources().budget().limit() / HELD_PART / threads;
        long uncut = Math.max(mostGathered, mostWhole);
        ThreadShares shares = new ThreadShares(total, threads, uncut);
        // At a bit for each row, a filter's masks then take an eighth of what a stripe may hold.
        long mostMasked = scan.filter().passesAll() ? Long.MAX_VALUE : Math.max(mostGathered, mostHeld);
        for (DataFile file : files) {
            Piece whole = new Piece(file, 0, file.rows());
            if (heldBytes + whole.heldBytes() > mostHeld
                    || (!whole.isReadAtOnce() && descriptors >= DESCRIPTORS / threads)) {
                finishStripe();
            }
            // Only a whole file is read at once, so one that is too large for that is halved.
            boolean halves = whole.isReadAtOnce() && whole.heldBytes() > mostHeld;
            long longest = halves ? Math.min(mostMasked, Math.max(uncut, file.rows() / 2 + 1)) : mostMasked;
            long first = file.firstRow();
            for (long end : file.summary().ends()) {
                while (first < end) {
                    long length = shares.take(Math.min(longest, end - first));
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
