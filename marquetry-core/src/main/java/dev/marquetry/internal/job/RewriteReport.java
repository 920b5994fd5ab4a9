package dev.marquetry.internal.job;

import dev.marquetry.internal.output.FinishedFile;
import java.util.List;
import java.util.Map;

/**
 * What a rewrite did.
 *
 * @param inputFiles the files that it read, which leaves out those left alone
 * @param rowsRemoved the rows of the files that it replaced, by their partition's path
 * @param notes what the user should know, such as a footer key that had to be dropped
 * @param limits the sizes that the engine chose, by name, in a fixed order
 */
public record RewriteReport(
        long inputFiles,
        long inputBytes,
        long filesLeftAlone,
        long rows,
        long rowGroups,
        long rowGroupsCopied,
        List<FinishedFile> files,
        long filesRemoved,
        Map<String, Long> rowsRemoved,
        long filesOpened,
        long forcedCloses,
        long bytesSpilled,
        long bytesFlushedAtEnd,
        List<String> notes,
        Map<String, Long> limits) {}
