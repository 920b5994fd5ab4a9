package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.filter.Condition;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import java.util.List;

/** Consecutive pieces of files, which may keep {@code spareBytes} of the pages that their filter reads. */
record FileStripe(List<Piece> pieces, long rows, long spareBytes, Scan scan) implements Stripe {
    private static final int SAMPLE_ROWS = 4096;

    @Override
    public boolean isSeenToLoseRows(Arena arena) {
        Piece first = pieces.get(0);
        if (scan.filter().inFile(first.file()) == Condition.Constant.TRUE) {
            return false;
        }
        Piece sample = new Piece(first.file(), first.first(), Math.min(first.end(), first.first() + SAMPLE_ROWS));
        try (StripeReader reader = new FileStripe(List.of(sample), sample.rows(), 0, scan).open(arena)) {
            return reader.rows() < sample.rows();
        }
    }

    @Override
    public StripeReader open(Arena arena) {
        OpenStripe stripe = new OpenStripe(scan, arena.open());
        try {
            stripe.addAll(pieces, spareBytes);
            return stripe;
        } catch (RuntimeException | Error e) {
            stripe.close();
            throw e;
        }
    }
}
