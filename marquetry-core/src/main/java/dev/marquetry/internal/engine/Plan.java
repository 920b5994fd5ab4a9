package dev.marquetry.internal.engine;

import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.parquet.write.ChunkOptions;
import java.util.List;

/**
 * What the engine is to do. Columns are numbered as in the source, and the derived ones follow in their list's order.
 *
 * @param outputs the columns to write, in the output's order
 * @param partitioned whether the first key is a derived column that numbers each row's partition, counting from 0
 * @param keys the order of all rows
 * @param rowGroupBytes the most that a row group of several rows may hold before compression
 * @param maxFileRows row groups end at each multiple of this within a partition
 * @param maxFileBytes no row group of several rows makes a larger file on its own
 * @param copies whether row groups may be copied as bytes; never with sort keys or a limit on a file's rows
 */
public record Plan(
        List<Output> outputs,
        List<DerivedColumn> derived,
        boolean partitioned,
        List<Key> keys,
        long rowGroupRows,
        long rowGroupBytes,
        long maxFileRows,
        long maxFileBytes,
        boolean copies) {
    /** A source column and how its chunks are written. */
    public record Output(int column, ChunkOptions options) {}

    /** The keys that order rows within a partition. */
    List<Key> sortKeys() {
        return keys.subList(partitioned ? 1 : 0, keys.size());
    }
}
