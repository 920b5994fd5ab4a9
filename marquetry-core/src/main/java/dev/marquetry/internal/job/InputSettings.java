package dev.marquetry.internal.job;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What any job reads, and with what means.
 *
 * @param inputs files, folders, globs and {@code @list-file}s, as typed
 * @param columns the projection's names and patterns; empty for all columns
 * @param where the row filter
 * @param sourceColumn the name of an added column that holds each row's file
 * @param memory the bytes that the job's own buffers may take
 * @param tempDirectory where to spill; null for the default
 */
public record InputSettings(
        List<String> inputs,
        List<String> columns,
        @Nullable String where,
        @Nullable String sourceColumn,
        long memory,
        int threads,
        @Nullable Path tempDirectory) {}
