package dev.marquetry.internal.dataset;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job asks to read.
 *
 * @param inputs files, folders, globs and {@code @list-file}s, as typed
 * @param columns the projection's names and patterns; empty for all columns
 * @param where the row filter
 * @param sourceColumn the name of an added column that holds each row's file
 */
public record DatasetRequest(
        List<String> inputs,
        List<String> columns,
        @Nullable String where,
        @Nullable String sourceColumn) {
    /** Every row and column of some inputs. */
    public static DatasetRequest of(List<String> inputs) {
        return new DatasetRequest(inputs, List.of(), null, null);
    }
}
