package dev.marquetry.internal.job;

import dev.marquetry.internal.schedule.Scheduler;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What any job reads, and with what means.
 *
 * @param inputs files, folders, globs and {@code @list-file}s, as typed; none for a sink
 * @param columns the projection's names and patterns; empty for all columns
 * @param where the row filter
 * @param sourceColumn the name of an added column that holds each row's file
 * @param memory the bytes that the job's own buffers may take
 * @param tempDirectory where to spill; null for the default
 * @param scheduler the cluster that does the work; null if this process does
 * @param executor whose threads to work on; null for the job's own
 */
public record InputSettings(
        List<String> inputs,
        List<String> columns,
        @Nullable String where,
        @Nullable String sourceColumn,
        long memory,
        int threads,
        @Nullable Path tempDirectory,
        @Nullable Scheduler scheduler,
        @Nullable Executor executor) {}
