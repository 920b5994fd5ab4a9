package dev.marquetry.internal.job;

import java.util.List;

/**
 * What a rewrite would do.
 *
 * @param rows before any filter of rows
 * @param outputBytes about how much disk the output needs
 * @param spillBytes about how much more the spills need at most
 */
public record PlanReport(
        long inputFiles,
        long inputBytes,
        long rows,
        long outputBytes,
        long spillBytes,
        List<String> partitionKeys,
        List<String> filesToDelete,
        List<String> filesLeftAlone,
        List<String> notes) {}
