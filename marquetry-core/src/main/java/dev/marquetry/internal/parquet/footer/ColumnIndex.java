package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;

/**
 * The bounds and counts of each data page of a chunk, as the file stores them. {@link Footer#pageStatistics} says
 * which of the bounds can be believed.
 */
public final class ColumnIndex {
    private final byte[] bytes;
    private boolean[] nullPages = {};
    private int[] minPositions = {};
    private int[] maxPositions = {};
    private BoundaryOrder boundaryOrder = BoundaryOrder.UNORDERED;
    private long[] nullCounts = {};
    private long[] nanCounts = {};

    private ColumnIndex(byte[] bytes) {
        this.bytes = bytes;
        ThriftReader in = new ThriftReader(bytes, 0, bytes.length);
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.ColumnIndex.NULL_PAGES -> nullPages = readFlags(in);
                case Tags.ColumnIndex.MIN_VALUES -> minPositions = readPositions(in);
                case Tags.ColumnIndex.MAX_VALUES -> maxPositions = readPositions(in);
                case Tags.ColumnIndex.BOUNDARY_ORDER -> boundaryOrder = BoundaryOrder.of(in.readInt());
                case Tags.ColumnIndex.NULL_COUNTS -> nullCounts = readCounts(in);
                case Tags.ColumnIndex.NAN_COUNTS -> nanCounts = readCounts(in);
                default -> in.skip(tag);
            }
        }
        if (minPositions.length != nullPages.length || maxPositions.length != nullPages.length) {
            throw Failure.corrupt("the column index does not have one minimum and one maximum for each page");
        }
    }

    /** Moves past one index. The result does not refer to the source. */
    public static ColumnIndex read(ByteSource source) {
        ThriftReader in = new ThriftReader(source);
        in.skip(Tags.STRUCT);
        return new ColumnIndex(in.copySince(source.skip(in.position() - source.position())));
    }

    public int pageCount() {
        return nullPages.length;
    }

    public BoundaryOrder boundaryOrder() {
        return boundaryOrder;
    }

    /** Whether the page is said to hold only nulls. Some writers say so wrongly, and then count no nulls in it. */
    public boolean nullPage(int page) {
        return nullPages[page];
    }

    /** Empty for a null page. */
    public byte[] min(int page) {
        return boundAt(minPositions[page]);
    }

    /** Empty for a null page. */
    public byte[] max(int page) {
        return boundAt(maxPositions[page]);
    }

    /** The page's nulls, or -1 if unknown. */
    public long nullCount(int page) {
        return nullCounts.length == pageCount() ? nullCounts[page] : -1;
    }

    /** The page's NaNs, or -1 if unknown. */
    public long nanCount(int page) {
        return nanCounts.length == pageCount() ? nanCounts[page] : -1;
    }

    private byte[] boundAt(int position) {
        return new ThriftReader(bytes, position, bytes.length - position).readBinary();
    }

    private static boolean[] readFlags(ThriftReader in) {
        boolean[] flags = new boolean[in.readListSize()];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = in.readBooleanElement();
        }
        return flags;
    }

    private static int[] readPositions(ThriftReader in) {
        int[] positions = new int[in.readListSize()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = in.position();
            in.skip(Tags.BINARY);
        }
        return positions;
    }

    private static long[] readCounts(ThriftReader in) {
        long[] counts = new long[in.readListSize()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = Math.max(-1, in.readLong());
        }
        return counts;
    }
}
