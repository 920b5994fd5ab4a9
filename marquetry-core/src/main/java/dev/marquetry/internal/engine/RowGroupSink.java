package dev.marquetry.internal.engine;

import dev.marquetry.internal.format.EncodedRowGroup;
import dev.marquetry.internal.format.FileFormat;

/** Where finished row groups go. Thread-safe. */
public interface RowGroupSink {
    /** What encodes the chunks of its row groups. */
    FileFormat format();

    /** No file that holds only this row group would be larger. */
    long fileBytes(EncodedRowGroup rowGroup);

    /**
     * Takes a row group, and closes it once it is written. Row groups come in any order.
     *
     * @param firstRow how many of the partition's rows come before it
     * @param last whether it is known to end its partition
     */
    void accept(int partition, long firstRow, EncodedRowGroup rowGroup, boolean last);
}
