package dev.marquetry.internal.dataset.scan;

import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import java.util.List;

/** Consecutive pieces of files. */
record FileStripe(List<Piece> pieces, long rows, Scan scan) implements Stripe {
    @Override
    public StripeReader open(Arena arena) {
        OpenStripe stripe = new OpenStripe(scan, arena.open());
        try {
            stripe.addAll(pieces);
            return stripe;
        } catch (RuntimeException | Error e) {
            stripe.close();
            throw e;
        }
    }
}
