package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.storage.FileEntry;
import java.util.ArrayList;
import java.util.List;

/**
 * An input file and its place in a dataset. The files of one folder share both strings.
 *
 * @param root the resolved folder above its {@code key=value} folders
 * @param partitionPath those folders as they are spelled, joined by {@code /}; empty if there are none
 */
public record ListedFile(FileEntry entry, String root, String partitionPath) {
    public static List<FileEntry> entries(List<ListedFile> files) {
        List<FileEntry> entries = new ArrayList<>();
        for (ListedFile file : files) {
            entries.add(file.entry());
        }
        return entries;
    }
}
