package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;
import java.util.Objects;

/**
 * Where each row group's parts start in a footer's bytes, found in one pass that parses none of them. It takes four
 * bytes a chunk, from the arena.
 */
final class RowGroupTable {
    /** No valid row group or chunk is shorter, so a table is never much larger than its footer. */
    private static final int SHORTEST = 4;

    private final int count;
    private final long[] rowCounts;
    private final int[] sortingPositions;
    private int[] chunkPositions = {};
    private int columnCount;
    private long totalRows;

    /** Reads the list of row groups. */
    RowGroupTable(ThriftReader in, Arena arena) {
        count = in.readListSize(SHORTEST);
        rowCounts = arena.longs(count);
        sortingPositions = arena.ints(count);
        for (int rowGroup = 0; rowGroup < count; rowGroup++) {
            readRowGroup(rowGroup, in, arena);
        }
    }

    int count() {
        return count;
    }

    /** The chunks of each row group, if there is one. */
    int columnCount() {
        return columnCount;
    }

    long totalRows() {
        return totalRows;
    }

    long rowCount(int rowGroup) {
        return rowCounts[Objects.checkIndex(rowGroup, count)];
    }

    /** The position of the list of sorting columns, or -1. */
    int sortingPosition(int rowGroup) {
        return sortingPositions[Objects.checkIndex(rowGroup, count)];
    }

    int chunkPosition(int rowGroup, int column) {
        return chunkPositions[Objects.checkIndex(rowGroup, count) * columnCount + column];
    }

    private void readRowGroup(int rowGroup, ThriftReader in, Arena arena) {
        long rows = -1;
        boolean hasChunks = false;
        sortingPositions[rowGroup] = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.RowGroup.COLUMNS -> {
                    hasChunks = true;
                    readChunks(rowGroup, in, arena);
                }
                case Tags.RowGroup.NUM_ROWS -> rows = in.readLong();
                case Tags.RowGroup.SORTING_COLUMNS -> {
                    sortingPositions[rowGroup] = in.position();
                    in.skip(tag);
                }
                default -> in.skip(tag);
            }
        }
        if (!hasChunks || rows < 0 || totalRows + rows < 0) {
            throw Failure.corrupt("row group " + rowGroup + " lacks its columns or a possible row count");
        }
        rowCounts[rowGroup] = rows;
        totalRows += rows;
    }

    private void readChunks(int rowGroup, ThriftReader in, Arena arena) {
        int chunks = in.readListSize();
        if (rowGroup == 0) {
            if ((long) count * chunks > in.remaining() / SHORTEST) {
                throw Failure.corrupt("the footer is too short for " + count + " row groups of " + chunks + " columns");
            }
            columnCount = chunks;
            arena.release(chunkPositions);
            chunkPositions = arena.ints((long) count * chunks);
        } else if (chunks != columnCount) {
            throw Failure.corrupt(
                    "row group " + rowGroup + " has " + chunks + " columns, and the first " + columnCount);
        }
        for (int column = 0; column < chunks; column++) {
            chunkPositions[rowGroup * chunks + column] = in.position();
            in.skip(Tags.STRUCT);
        }
    }
}
