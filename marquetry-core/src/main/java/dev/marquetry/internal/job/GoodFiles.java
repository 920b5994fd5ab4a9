package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the files that a compaction in place leaves alone. A file is <em>sound</em> if it is within the limits, has the
 * codec that was asked for, and no row group but its last is under half size. Sound files stay if they are at least half
 * the size limit, or if nothing else in their partition is to be joined with them.
 */
final class GoodFiles {
    private final RewriteSettings settings;
    private final Resources resources;

    private GoodFiles(RewriteSettings settings, Resources resources) {
        this.settings = settings;
        this.resources = resources;
    }

    /** With {@code ordered}, the files of a partition are merged, so they stay only if all of them can. */
    static Set<DataFile> find(RewriteSettings settings, Dataset dataset, boolean ordered, Resources resources) {
        Set<DataFile> good = ConcurrentHashMap.newKeySet();
        if (!onlyCompacts(settings, dataset)) {
            return good;
        }
        String target = resources.storage().resolve(settings.output());
        Map<String, List<DataFile>> byPartition = new HashMap<>();
        for (DataFile file : dataset.files()) {
            if (!Locations.contains(
                    target, resources.storage().resolve(file.entry().location()))) {
                return good;
            }
            byPartition
                    .computeIfAbsent(HiveNames.identity(file.partitionPath()), path -> new ArrayList<>())
                    .add(file);
        }
        List<List<DataFile>> partitions = new ArrayList<>(byPartition.values());
        GoodFiles rule = new GoodFiles(settings, resources);
        resources
                .workers()
                .forEachWithinBudget(partitions.size(), i -> good.addAll(rule.within(partitions.get(i), ordered)));
        return good;
    }

    private static boolean onlyCompacts(RewriteSettings settings, Dataset dataset) {
        return !settings.isFile()
                && settings.existing() == ExistingOutput.REPLACE
                && settings.sortKeys().isEmpty()
                && settings.folder().partitionKeys() == null
                && settings.folder().naming() == null
                && settings.bloomFilters() == null
                && settings.input().sourceColumn() == null
                && settings.acceptsInputEncoding()
                && !dataset.dropsColumns()
                && !dataset.dropsRows();
    }

    private List<DataFile> within(List<DataFile> partition, boolean ordered) {
        List<DataFile> staying = new ArrayList<>();
        List<DataFile> others = new ArrayList<>();
        for (DataFile file : partition) {
            boolean full = file.entry().length() >= settings.folder().fileBytes() / 2
                    || file.rows() > settings.folder().maxFileRows() / 2;
            (full && isSound(file) ? staying : others).add(file);
        }
        if (others.isEmpty() || (others.size() == 1 && isSound(others.get(0)))) {
            return partition;
        }
        return ordered ? List.of() : staying;
    }

    private boolean isSound(DataFile file) {
        if (file.rows() == 0
                || file.rows() > settings.folder().maxFileRows()
                || file.entry().length() > settings.folder().fileBytes()) {
            return false;
        }
        try (Arena arena = resources.budget().open();
                InputFile input = resources.storage().open(file.entry())) {
            Footer footer = Footer.read(input, arena);
            for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
                if (!isSound(footer, rowGroup)) {
                    return false;
                }
            }
            return true;
        }
    }

    private boolean isSound(Footer footer, int rowGroup) {
        long bytes = 0;
        long stored = 0;
        for (int column = 0; column < footer.schema().columns().size(); column++) {
            ChunkMetadata chunk = footer.chunk(rowGroup, column);
            if (settings.compression() != null
                    && chunk.codec() != settings.compression().codec()) {
                return false;
            }
            bytes += chunk.uncompressedSize();
            stored += chunk.compressedSize();
        }
        long rows = footer.rowCount(rowGroup);
        return rows <= settings.rowGroupRows()
                && bytes <= settings.rowGroupBytes()
                && (rowGroup == footer.rowGroupCount() - 1
                        || 2 * rows >= settings.rowGroupRows()
                        || 2 * bytes >= settings.rowGroupBytes()
                        || 4 * stored >= settings.folder().fileBytes());
    }
}
