package dev.marquetry.internal.job;

import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sort, a partitioning or a compaction, which differ only in their keys. A null stands for a default that depends on
 * the input or the output.
 */
public record RewriteSettings(
        InputSettings input,
        String output,
        FileKind kind,
        List<KeySetting> sortKeys,
        FolderSettings folder,
        @Nullable CompressionSetting compression,
        boolean compactEncodings,
        long rowGroupRows,
        long rowGroupBytes,
        @Nullable List<String> bloomFilters,
        ExistingOutput existing,
        boolean allowLoss,
        boolean verify) {
    /** Whether the output is one file, and not a folder. */
    boolean isFile() {
        return FileKind.ofName(output) != null;
    }

    /** The columns of all sort keys, as typed. */
    List<String> sortColumns() {
        List<String> columns = new ArrayList<>();
        for (KeySetting key : sortKeys) {
            columns.addAll(key.columns());
        }
        return columns;
    }

    /** Whether chunks that have the chosen codec are as the user wants them. A file does not record its level. */
    boolean acceptsInputEncoding() {
        return kind == FileKind.PARQUET
                && !compactEncodings
                && (compression == null
                        || compression.level()
                                == CompressionSetting.of(compression.codec()).level());
    }

    /**
     * Text that a retry of the job would repeat. To repeat an append doubles its rows, so only what decides rows and
     * values counts there. To repeat a replacement is harmless, and in place only the inputs' names tell two apart.
     */
    String fingerprint() {
        if (input.inputs().isEmpty()) {
            // A sink's rows cannot be told from another's, so its commit is no later job's own.
            return "sink";
        }
        StringBuilder text = new StringBuilder();
        if (kind != FileKind.PARQUET) {
            text.append(kind);
        }
        for (KeySetting key : sortKeys) {
            text.append(key.columns())
                    .append(key.hilbert())
                    .append(key.descending())
                    .append(key.nullsFirst());
        }
        if (existing == ExistingOutput.REPLACE) {
            text.append(Arrays.asList(
                    input.inputs(),
                    compression == null ? null : compression.codec() + ":" + compression.level(),
                    compactEncodings,
                    bloomFilters,
                    rowGroupRows,
                    rowGroupBytes,
                    folder.maxFileRows(),
                    folder.maxFileBytes()));
        }
        return text + "\n" + input.columns() + "\n" + input.where() + "\n" + input.sourceColumn() + "\n"
                + folder.partitionKeys() + "\n" + folder.keepKeys() + folder.emptyAsNull() + existing;
    }
}
