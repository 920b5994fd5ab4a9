package dev.marquetry.internal.dataset.summary;

import java.io.Serializable;

/**
 * What planning needs of one file.
 *
 * @param schema its place in {@link Summary#schemas}
 * @param ends the rows before each place where a stripe may end: ends of row groups, at least 32K rows apart but for
 *     the last
 * @param footerBytes about what the footer takes while it is open
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
public record FileSummary(int schema, int rowGroups, long[] ends, long footerBytes) implements Serializable {
    public long rows() {
        return ends.length == 0 ? 0 : ends[ends.length - 1];
    }
}
