package dev.marquetry.internal.job;

import java.util.List;
import java.util.Map;

/**
 * What a rewrite did.
 *
 * @param notes what the user should know, such as a footer key that had to be dropped
 * @param limits the sizes that the engine chose, by name, in a fixed order
 */
public record RewriteReport(
        long inputFiles,
        long inputBytes,
        long rows,
        long rowGroups,
        List<File> files,
        long bytesSpilled,
        List<String> notes,
        Map<String, Long> limits) {
    /** A file that was written. */
    public record File(String location, long rows, long bytes) {}
}
