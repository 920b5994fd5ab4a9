package dev.marquetry.internal.dataset;

import dev.marquetry.internal.column.Categories;
import dev.marquetry.internal.metadata.FooterKeys;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.FileEntry;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** What a rewrite knows of its rows before it has seen one, whether they lie in files or are yet to arrive. */
public sealed interface Input permits Dataset, DeclaredInput {
    /** The columns that are chosen. */
    Schema schema();

    /** Looks up what a user typed in {@link #schema}, and tells a column that is left out from one that is unknown. */
    <T> T find(String typed, BiFunction<Schema, String, T> lookup);

    /** The same rows with the sort keys that are not chosen as further columns. The chosen keep their numbers. */
    Input withSortKeys(List<String> typed);

    /** The column of a key that {@link #withSortKeys} was given. */
    Column sortKey(String typed);

    ColumnHistory history(int column);

    FooterKeys footerKeys();

    /** The categories of some BYTE_ARRAY columns, each given with whether it is declared to be ordered. */
    Map<Integer, Categories> categories(Map<Integer, Boolean> declared);

    /** The keys of the files' folders, outermost first. */
    List<FolderKey> folderKeys();

    /** The files, then any folders that were given. */
    List<FileEntry> inputs();

    int fileCount();

    /** The length of all files. */
    long bytes();

    /** Whether {@code --columns} leaves any out. */
    boolean dropsColumns();

    /** Whether the filter may leave out rows. */
    boolean dropsRows();
}
