package dev.marquetry.internal.job;

import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.parquet.codec.CompressionSetting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sort, a partitioning or a compaction, which differ only in their keys. A null stands for a default that depends on
 * the input or the output.
 *
 * @param partitionKeys each key as typed; null keeps the input's partitions, where the output is a folder
 * @param maxFileRows {@code Long.MAX_VALUE} for no limit
 */
public record RewriteSettings(
        InputSettings input,
        String output,
        List<KeySetting> sortKeys,
        @Nullable List<String> partitionKeys,
        @Nullable CompressionSetting compression,
        boolean compactEncodings,
        long rowGroupRows,
        long rowGroupBytes,
        long maxFileRows,
        @Nullable Long maxFileBytes,
        @Nullable List<String> bloomFilters,
        ExistingOutput existing,
        boolean allowLoss,
        boolean verify) {}
