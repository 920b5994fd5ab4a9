package dev.marquetry.internal.engine;

import dev.marquetry.internal.engine.run.Block;
import dev.marquetry.internal.engine.run.Run;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.source.ColumnWeight;
import dev.marquetry.internal.source.Estimate;
import dev.marquetry.internal.source.Tally;
import java.util.List;

/**
 * Sizes for rows that arrive, which no footer describes. Each portion is read by its own weights, and rows are written
 * by the weights of all that wait, so the sizes follow the rows however much they change.
 */
final class Forecast {
    /** What {@link ColumnWeight} counts for a value that a small dictionary covers. */
    private static final int CODE_BYTES = 2;

    /** Row groups shrink almost as soon as they must, and grow only when that is worth measuring a file's rows anew. */
    private static final double SHRINKING = 0.97;

    private static final double GROWING = 1.2;

    private final Context context;
    private final Tally waiting;

    Forecast(Context context, Schema schema) {
        this.context = context;
        this.waiting = new Tally(schema);
    }

    Sizes forReading(Estimate portion) {
        return sizes(portion);
    }

    Sizes forWriting() {
        return sizes(waiting);
    }

    /** Counts a portion that was read into some runs. Only those show which of its bytes have become codes. */
    void add(Estimate portion, List<Run> runs) {
        waiting.addRows(portion.rows());
        try (Arena arena = context.arena()) {
            ByteSink buffer = new ByteSink(arena);
            for (int column : context.columns().outputs()) {
                ColumnWeight weight = portion.weight(column);
                boolean listed = context.columns().mayListBytes(column);
                waiting.addWeight(
                        column, weight.entries(), listed ? bytes(column, runs, buffer) : weight.decodedBytes());
            }
        }
    }

    /** Forgets all but some rows, since the others are written. */
    void keep(long rows) {
        waiting.scaleTo(rows);
    }

    static boolean differ(Sizes used, Sizes wanted) {
        return differ(used.rowGroupRows(), wanted.rowGroupRows())
                || differ(used.batchRows(), wanted.batchRows())
                || used.writeThreads() != wanted.writeThreads();
    }

    private static boolean differ(int used, int wanted) {
        return wanted < SHRINKING * used || wanted > GROWING * used;
    }

    private static long bytes(int column, List<Run> runs, ByteSink buffer) {
        long bytes = 0;
        for (Run run : runs) {
            for (Block block : run.blocks()) {
                bytes += block.binaryBytes(column, CODE_BYTES, buffer);
            }
        }
        return bytes;
    }

    private Sizes sizes(Estimate rows) {
        context.columns().weigh(rows);
        return Sizes.of(waiting, context.plan(), context.columns(), context.resources());
    }
}
