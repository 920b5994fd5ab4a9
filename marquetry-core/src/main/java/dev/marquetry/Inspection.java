package dev.marquetry;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A dataset's layout, as its footers give it. The figures leave out files whose footers cannot be read.
 *
 * @param bytes the length of the files
 * @param uncompressedBytes their pages, still encoded
 * @param decodedBytes an estimate of their values as plain arrays
 * @param rowGroupBytes as stored
 * @param columns the leaves of the united schema and the folders' keys, or those that {@link Job#columns} keeps
 * @param partitionKeys outermost first
 * @param partitions in the order of their first files; empty if there are no {@code key=value} folders
 * @param schemas the most common first
 * @param conflicts why a rewrite would refuse some of the columns, each with its remedy
 * @param codecs the stored bytes under each
 * @param writers the files by each {@code created_by}, which is empty where a file has none
 * @param order the keys that every row group declares its rows to be sorted by
 * @param filter what {@link Job#where} would read; no other figure depends on it
 * @param damaged what is wrong with each file that cannot be read, by its location
 * @param inputs the locations of all files, damaged or not, then of the folders that were given
 */
public record Inspection(
        int files,
        long rows,
        long rowGroups,
        long bytes,
        long uncompressedBytes,
        long decodedBytes,
        Spread fileBytes,
        Spread rowGroupRows,
        Spread rowGroupBytes,
        List<Column> columns,
        List<String> partitionKeys,
        List<Partition> partitions,
        List<Schema> schemas,
        List<String> conflicts,
        Map<String, Long> codecs,
        Map<String, Long> writers,
        List<SortKey> order,
        List<ColumnRanges> ranges,
        Optional<Reading> filter,
        Map<String, String> damaged,
        List<String> inputs) {

    /**
     * One leaf.
     *
     * @param name as options take it, quoted where it must be
     * @param type such as {@code int64}, {@code text} or {@code decimal(15,2)}
     * @param bytes as stored; 0 for a key that is only in folder names
     * @param sortable whether it can be a sort key
     * @param partitionKey whether folders are named after its values
     */
    public record Column(
            String name, String type, long bytes, List<String> encodings, boolean sortable, boolean partitionKey) {}

    /** The files under one path of {@code key=value} folders, which is empty for files outside any. */
    public record Partition(String path, int files, long rows, long bytes) {}

    /**
     * The files that share a schema.
     *
     * @param columns its leaves
     * @param differences how it differs from the most common schema, in words: the first 50 of {@code differenceCount}
     */
    public record Schema(
            int files, long rows, int columns, String firstFile, List<String> differences, int differenceCount) {}

    /**
     * What a filter reads after skipping by folders, statistics, Bloom filters and page indexes.
     *
     * @param rows those of its row groups that page indexes do not rule out
     * @param bytes its row groups as stored, in all columns
     * @param totalBytes all row groups as stored
     */
    public record Reading(long files, long rowGroups, long rows, long bytes, long totalBytes) {}
}
