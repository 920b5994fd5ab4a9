package dev.marquetry.internal.dataset.listing;

import dev.marquetry.internal.storage.FileEntry;

/**
 * An input file and its place in a dataset. The files of one folder share both strings.
 *
 * @param root the resolved folder above its {@code key=value} folders
 * @param partitionPath those folders as they are spelled, joined by {@code /}; empty if there are none
 */
public record ListedFile(FileEntry entry, String root, String partitionPath) {}
