package dev.marquetry.internal.metadata;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.schema.Schema;
import java.util.Map;
import java.util.Set;

/**
 * What a job does to its input, as far as footer keys can tell.
 *
 * @param output the schema of the written files
 * @param splits whether the output may be several files
 * @param folderColumns the columns that the output holds in folder names only; what Arrow and pandas know of them is
 *     set aside for the job that brings them back
 * @param categories what the dictionaries of output columns will list, by column
 */
public record Rewrite(
        Schema output,
        boolean reorders,
        boolean dropsRows,
        boolean splits,
        Set<String> folderColumns,
        Map<Integer, Categories> categories) {
    /** A rewrite that keeps no column in folder names, and knows no categories. */
    public Rewrite(Schema output, boolean reorders, boolean dropsRows, boolean splits) {
        this(output, reorders, dropsRows, splits, Set.of(), Map.of());
    }
}
