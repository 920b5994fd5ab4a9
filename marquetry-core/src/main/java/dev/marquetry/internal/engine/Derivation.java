package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.source.StripeReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Computes a derived column on its own, reading only its inputs. */
public record Derivation(DerivedColumn derived, Schema schema, IntFunction<@Nullable SharedDictionary> dictionaries) {
    /** The rows that are computed at a time. */
    public static final int BLOCK_ROWS = 64 * 1024;

    /** Whether every block of a stripe passes a test; reading stops at the first that does not. If all do, it may be read on. */
    public boolean allMatch(StripeReader stripe, Arena arena, Predicate<Vector> test) {
        List<ColumnReader> readers = new ArrayList<>();
        stripe.expect(derived.inputs(), Long.MAX_VALUE);
        try {
            derived.inputs().forEach(column -> readers.add(stripe.column(column, dictionaries.apply(column), arena)));
            for (long left = stripe.rows(); left > 0; left -= BLOCK_ROWS) {
                int rows = (int) Math.min(left, BLOCK_ROWS);
                try (Arena blockArena = arena.open()) {
                    List<Vector> inputs = new ArrayList<>();
                    for (int i = 0; i < readers.size(); i++) {
                        inputs.add(new Vector(
                                Shape.of(schema.column(derived.inputs().get(i))), rows, blockArena));
                        readers.get(i).read(rows, inputs.get(i));
                    }
                    if (!test.test(derived.compute(inputs, rows, blockArena))) {
                        return false;
                    }
                }
            }
        } finally {
            readers.forEach(ColumnReader::close);
        }
        stripe.expect(null, Long.MAX_VALUE);
        return true;
    }
}
