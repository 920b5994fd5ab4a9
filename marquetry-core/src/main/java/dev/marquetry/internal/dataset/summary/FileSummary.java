package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.FileEntry;
import java.util.Arrays;

/**
 * What planning needs of one file.
 *
 * @param ends the rows before each place where a stripe may end: ends of row groups, at least 32K rows apart but for
 *     the last
 * @param footerBytes about what the footer takes while it is open
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
public record FileSummary(FileEntry entry, long[] ends, long footerBytes) {
    private static final int LEAST_ROWS = 32 * 1024;

    public static FileSummary of(FileEntry entry, Footer footer) {
        long[] ends = new long[(int) Math.min(footer.rowGroupCount(), footer.rowCount() / LEAST_ROWS + 1)];
        int count = 0;
        long last = 0;
        long rows = 0;
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            rows += footer.rowCount(rowGroup);
            if (rows - last >= LEAST_ROWS || (rows == footer.rowCount() && rows > last)) {
                ends[count++] = rows;
                last = rows;
            }
        }
        return new FileSummary(entry, Arrays.copyOf(ends, count), footer.heldBytes());
    }

    public long rows() {
        return ends.length == 0 ? 0 : ends[ends.length - 1];
    }

    /** Names the file in a failure, unless storage has done so or the file is not to blame. */
    public static Failure placed(Failure failure, FileEntry entry) {
        boolean placed = failure.kind() == Failure.Kind.STORAGE || failure.kind() == Failure.Kind.CANCELLED;
        return placed ? failure : failure.at(entry.location());
    }
}
