package dev.marquetry.internal.job;

import dev.marquetry.internal.output.FileNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an output folder is divided into partitions and files. A null stands for the default.
 *
 * @param partitionKeys each key as typed; null keeps the input's partitions
 * @param maxFileRows {@code Long.MAX_VALUE} for no limit
 * @param maxOpenFiles 0 to follow the process's limit
 */
public record FolderSettings(
        @Nullable List<String> partitionKeys,
        boolean keepKeys,
        boolean emptyAsNull,
        int maxPartitions,
        long maxFileRows,
        @Nullable Long maxFileBytes,
        int maxOpenFiles,
        @Nullable FileNaming naming) {

    private static final long DEFAULT_FILE_BYTES = 1L << 30;

    long fileBytes() {
        return maxFileBytes == null ? DEFAULT_FILE_BYTES : maxFileBytes;
    }

    /** An option that was given and makes sense only for a folder, or null if there is none. */
    @Nullable
    String folderOption() {
        if (partitionKeys != null) {
            return "partition";
        }
        if (maxFileRows != Long.MAX_VALUE || maxFileBytes != null) {
            return maxFileBytes != null ? "--max-file-size" : "--max-file-rows";
        }
        return naming == null ? null : "--file-name";
    }
}
