package dev.marquetry.internal.engine.run;

import java.util.Arrays;
import java.util.List;

/** Rows in key order: one block as it was read, or the many that a merge made. */
public final class Run implements AutoCloseable {
    private final List<Block> blocks;
    private final long[] starts;

    /** A run of blocks, none of them empty, that continue each other's order. */
    public Run(List<Block> blocks) {
        this.blocks = blocks;
        this.starts = new long[blocks.size() + 1];
        for (int i = 0; i < blocks.size(); i++) {
            starts[i + 1] = starts[i] + blocks.get(i).rows();
        }
    }

    public static long rows(List<Run> runs) {
        long rows = 0;
        for (Run run : runs) {
            rows += run.rows();
        }
        return rows;
    }

    public long rows() {
        return starts[blocks.size()];
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** Adds the slices that make up a range of rows. */
    public void slice(long from, long to, List<Slice> slices) {
        int found = Arrays.binarySearch(starts, from);
        for (int i = found >= 0 ? found : -found - 2; from < to && starts[i] < to; i++) {
            slices.add(new Slice(blocks.get(i), (int) Math.max(0, from - starts[i]), (int)
                    (Math.min(to, starts[i + 1]) - starts[i])));
        }
    }

    @Override
    public void close() {
        blocks.forEach(Block::close);
    }
}
