package dev.marquetry.internal.rows;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.source.Stripe;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a source from its start, a block of rows at a time, and no further than it is asked to. */
public final class FirstRows {
    private static final int BLOCK_ROWS = 1024;

    /** A block takes about this part of the budget, which leaves room for pages and wrong estimates. */
    private static final int BLOCK_PART = 16;

    private final Source source;
    private final Resources resources;
    private final Assembler assembler;
    private final int blockRows;
    private long shown;

    public FirstRows(Source source, Resources resources) {
        this.source = source;
        this.resources = resources;
        this.assembler = new Assembler(source.schema());
        double bytes = 1;
        for (Column column : source.schema().columns()) {
            bytes += (double) source.weight(column.index()).decodedBytes();
        }
        double affordable = (double) resources.budget().limit() / BLOCK_PART * source.rows() / bytes;
        this.blockRows = (int) Math.max(1, Math.min(BLOCK_ROWS, affordable));
    }

    /** The keys of every row. */
    public List<String> names() {
        return assembler.names();
    }

    /** Shows rows until there have been {@code limit} or the visitor answers false, and returns how many it showed. */
    public long show(long limit, Predicate<Map<String, @Nullable Object>> visitor) {
        for (Stripe stripe : source.stripes((int) Math.max(1, Math.min(limit, BLOCK_ROWS)), 1)) {
            if (shown == limit) {
                break;
            }
            try (Arena arena = resources.budget().open();
                    StripeReader reader = stripe.open(arena)) {
                reader.expect(null, limit - shown);
                if (!show(reader, Math.min(limit - shown, reader.rows()), visitor, arena)) {
                    break;
                }
            }
        }
        return shown;
    }

    private boolean show(
            StripeReader stripe, long rows, Predicate<Map<String, @Nullable Object>> visitor, Arena arena) {
        List<ColumnReader> readers = new ArrayList<>();
        List<Vector> vectors = new ArrayList<>();
        try {
            for (Column column : source.schema().columns()) {
                readers.add(stripe.column(column.index(), null, arena));
                vectors.add(new Vector(Shape.of(column), 0, arena));
            }
            for (long left = rows; left > 0; left -= blockRows) {
                int count = (int) Math.min(left, blockRows);
                for (int i = 0; i < readers.size(); i++) {
                    resources.workers().checkStopped();
                    vectors.get(i).clear();
                    readers.get(i).read(count, vectors.get(i));
                    if (count == left) {
                        // So a few rows of a wide table need only one column's page at a time.
                        readers.get(i).close();
                    }
                }
                assembler.start(vectors);
                for (int row = 0; row < count; row++) {
                    shown++;
                    if (!visitor.test(assembler.nextRow())) {
                        return false;
                    }
                }
            }
            return true;
        } finally {
            readers.forEach(ColumnReader::close);
        }
    }
}
