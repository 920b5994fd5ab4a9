package dev.marquetry.internal.parquet.footer;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.parquet.thrift.Tags;
import dev.marquetry.internal.parquet.thrift.ThriftReader;

/**
 * Where each data page of a chunk lies, and the row of the row group that it starts with. Pages are in order and do
 * not overlap; whether they lie inside the chunk is for the caller to check.
 */
public final class OffsetIndex {
    /** The bytes of three small fields and a stop. */
    private static final int SHORTEST_LOCATION = 7;

    private final long[] offsets;
    private final int[] sizes;
    private final long[] firstRows;

    private OffsetIndex(ThriftReader in) {
        int count = in.readListSize(SHORTEST_LOCATION);
        offsets = new long[count];
        sizes = new int[count];
        firstRows = new long[count];
        for (int page = 0; page < count; page++) {
            readLocation(page, in);
        }
    }

    /** Moves past one index. The result does not refer to the source. */
    public static OffsetIndex read(ByteSource source) {
        ThriftReader in = new ThriftReader(source);
        OffsetIndex index = null;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            if (tag == Tags.OffsetIndex.PAGE_LOCATIONS) {
                index = new OffsetIndex(in);
            } else {
                in.skip(tag);
            }
        }
        if (index == null) {
            throw Failure.corrupt("the offset index has no list of pages");
        }
        source.skip(in.position() - source.position());
        return index;
    }

    public int pageCount() {
        return offsets.length;
    }

    /** The position of the page's header in the file. */
    public long offset(int page) {
        return offsets[page];
    }

    /** The stored bytes of the page, header included. */
    public int size(int page) {
        return sizes[page];
    }

    public long firstRow(int page) {
        return firstRows[page];
    }

    private void readLocation(int page, ThriftReader in) {
        firstRows[page] = -1;
        for (int tag = in.firstField(); tag != Tags.STOP; tag = in.nextField(tag)) {
            switch (tag) {
                case Tags.PageLocation.OFFSET -> offsets[page] = in.readLong();
                case Tags.PageLocation.SIZE -> sizes[page] = in.readInt();
                case Tags.PageLocation.FIRST_ROW -> firstRows[page] = in.readLong();
                default -> in.skip(tag);
            }
        }
        boolean inOrder = page == 0
                ? firstRows[0] == 0
                : firstRows[page] >= firstRows[page - 1] && offsets[page] - offsets[page - 1] >= sizes[page - 1];
        if (offsets[page] < FooterBytes.MAGIC_LENGTH || sizes[page] <= 0 || !inOrder) {
            throw Failure.corrupt("the offset index gives page " + page + " an impossible place or first row");
        }
    }
}
