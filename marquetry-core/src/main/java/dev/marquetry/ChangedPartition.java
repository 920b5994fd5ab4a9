package dev.marquetry;

import dev.marquetry.internal.layout.HiveNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A partition that a job wrote to or removed files from.
 *
 * @param path its {@code key=value} folders below the output, as they are spelled; empty for the output itself
 * @param rowsWritten the rows in its new files
 * @param rowsRemoved the rows that its replaced files had
 */
public record ChangedPartition(String path, long rowsWritten, long rowsRemoved) {
    /** The text of each key, outermost first; a null value stands for null. */
    public Map<String, @Nullable String> keys() {
        return HiveNames.values(path);
    }
}
