package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import java.util.List;

/** Consecutive pieces of files, which may keep {@code spareBytes} of the pages that their filter reads. */
record FileStripe(List<Piece> pieces, long rows, long spareBytes, Scan scan) implements Stripe {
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
