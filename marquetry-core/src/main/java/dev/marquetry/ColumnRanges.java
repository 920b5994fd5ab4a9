package dev.marquetry;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the statistics of its row groups say of one column.
 *
 * @param chosen whether it was named or, if none was, leads the declared order
 * @param nulls empty if a row group does not tell. Rows of files that lack the column count as null
 * @param min the least bound as text, which a writer may have shortened; null if there are no bounds
 * @param max the greatest, likewise
 * @param unboundedRowGroups those with values but no bounds that can be trusted, which every lookup must read
 * @param lookupShare an estimate, from 0 to 1, of the share of row groups whose statistics do not let a search for a
 *     random row's value skip them
 * @param mixedRowGroups how many of those have bounds that admit other values too; in sorted data, at most two
 * @param ranges those of all row groups with bounds, or of an even sample if there are more than 1,024 row groups
 */
public record ColumnRanges(
        Inspection.Column column,
        boolean chosen,
        long uncompressedBytes,
        OptionalLong nulls,
        @Nullable String min,
        @Nullable String max,
        long unboundedRowGroups,
        double lookupShare,
        double mixedRowGroups,
        List<Range> ranges) {

    /**
     * One row group's bounds, on a scale from 0 for {@code min} to 1 for {@code max}.
     *
     * @param rowGroup counted from 0 across all files
     */
    public record Range(long rowGroup, double from, double to) {}
}
