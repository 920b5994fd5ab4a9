package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.layout.HiveNames;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.output.commit.ExistingOutput;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Codec;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a compaction in place leaves alone. A file is <em>sound</em> if it is within the limits, has the
 * codec that was asked for, and no row group but its last is under half size. Sound files stay if they are at least half
 * the size limit, or if nothing else in their partition is to be joined with them.
 */
final class GoodFiles {
    private GoodFiles() {}

    /** With {@code ordered}, the files of a partition are merged, so they stay only if all of them can. */
    static Set<DataFile> find(RewriteSettings settings, Dataset dataset, boolean ordered, Resources resources) {
        Set<DataFile> good = new HashSet<>();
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
        Limits limits = new Limits(
                settings.folder().maxFileRows(),
                settings.folder().fileBytes(),
                settings.rowGroupRows(),
                settings.rowGroupBytes(),
                settings.compression() == null ? null : settings.compression().codec());
        List<DataFile> candidates = new ArrayList<>();
        byPartition.values().forEach(partition -> candidates.addAll(candidates(partition, limits)));
        candidates.removeIf(file -> !limits.admit(file));
        Set<DataFile> sound = sound(candidates, limits, resources);
        for (List<DataFile> partition : byPartition.values()) {
            boolean whole = sound.containsAll(partition);
            for (DataFile file : partition) {
                if (whole || (!ordered && limits.isFull(file) && sound.contains(file))) {
                    good.add(file);
                }
            }
        }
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

    /** The full files of a partition, and the other if there is only one. No more can stay. */
    private static List<DataFile> candidates(List<DataFile> partition, Limits limits) {
        List<DataFile> full = new ArrayList<>(partition);
        full.removeIf(file -> !limits.isFull(file));
        return full.size() + 1 >= partition.size() ? partition : full;
    }

    private static Set<DataFile> sound(List<DataFile> candidates, Limits limits, Resources resources) {
        List<FileEntry> entries = new ArrayList<>();
        candidates.forEach(file -> entries.add(file.entry()));
        List<Boolean> verdicts = limits.judge(entries, resources);
        Set<DataFile> sound = new HashSet<>();
        for (int i = 0; i < candidates.size(); i++) {
            if (verdicts.get(i)) {
                sound.add(candidates.get(i));
            }
        }
        return sound;
    }

    /** {@code codec} is null if any will do. */
    private record Limits(
            long fileRows,
            long fileBytes,
            long rowGroupRows,
            long rowGroupBytes,
            @Nullable Codec codec) {
        boolean isFull(DataFile file) {
            return file.entry().length() >= fileBytes / 2 || file.rows() > fileRows / 2;
        }

        boolean admit(DataFile file) {
            return file.rows() > 0 && file.rows() <= fileRows && file.entry().length() <= fileBytes;
        }

        /** Whether the row groups of each file are sound. */
        List<Boolean> judge(List<FileEntry> files, Resources resources) {
            if (resources.scheduler() != null) {
                return FooterPass.spreadEach(files, resources, (some, first, own) -> judge(some, own));
            }
            Boolean[] verdicts = new Boolean[files.size()];
            resources.workers().forEachWithinBudget(files.size(), i -> verdicts[i] = isSound(files.get(i), resources));
            return List.of(verdicts);
        }

        private boolean isSound(FileEntry file, Resources resources) {
            try (Arena arena = resources.budget().open();
                    InputFile input = resources.storage().open(file)) {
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
                if (codec != null && chunk.codec() != codec) {
                    return false;
                }
                bytes += chunk.uncompressedSize();
                stored += chunk.compressedSize();
            }
            long rows = footer.rowCount(rowGroup);
            return rows <= rowGroupRows
                    && bytes <= rowGroupBytes
                    && (rowGroup == footer.rowGroupCount() - 1
                            || 2 * rows >= rowGroupRows
                            || 2 * bytes >= rowGroupBytes
                            || 4 * stored >= fileBytes);
        }
    }
}
