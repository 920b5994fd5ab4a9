package dev.marquetry.internal.dataset;

import org.jspecify.annotations.Nullable;

/**
 * One level of a dataset's {@code key=value} folders.
 *
 * @param name what precedes the {@code =}, not escaped
 * @param transform such as {@code month(ts)}, for a key that is derived and is not a column; else null
 * @param column the dataset's column; -1 for a transform, or if the column was not chosen
 * @param kept whether any file under such a folder holds the column too
 * @param guessed whether the column's type comes only from how the listed folders are spelled
 */
public record FolderKey(String name, @Nullable String transform, int column, boolean kept, boolean guessed) {}
