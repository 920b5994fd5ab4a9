package dev.marquetry.internal.job;

import dev.marquetry.internal.dataset.summary.FooterPass;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.format.FileKind;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.output.FinishedFile;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.storage.Locations;
import dev.marquetry.internal.storage.Overlap;
import dev.marquetry.internal.storage.Storage;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the rows of files that lie at an output, for a job's report. */
final class RowCounts {
    private static final long UNREADABLE = -1;

    private RowCounts() {}

    /** The rows of files that are about to be replaced. That a file is damaged is no reason to keep it. */
    static Map<String, Long> byPartition(
            List<FileEntry> files, RewriteSettings settings, Resources resources, List<String> notes) {
        Map<String, Long> rows = new TreeMap<>();
        int unreadable = 0;
        for (FinishedFile file : count(files, settings, resources)) {
            rows.merge(file.partitionPath(), Math.max(0, file.rows()), Long::sum);
            unreadable += file.rows() == UNREADABLE ? 1 : 0;
        }
        if (unreadable > 0) {
            notes.add(
                    unreadable + " of the replaced files could not be read, so their rows are not counted as removed");
        }
        return rows;
    }

    static List<FinishedFile> describe(List<String> locations, RewriteSettings settings, Resources resources) {
        List<FileEntry> files = new ArrayList<>();
        Storage storage = resources.storage();
        for (FileEntry entry : Overlap.at(storage, settings.output()).map(locations, storage::stat)) {
            if (entry != null) {
                files.add(entry);
            }
        }
        return count(files, settings, resources);
    }

    private static List<FinishedFile> count(List<FileEntry> files, RewriteSettings settings, Resources resources) {
        String target = resources.storage().resolve(settings.output());
        List<Long> rows = rows(files, settings.kind(), resources);
        List<FinishedFile> counted = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            FileEntry file = files.get(i);
            String path = settings.isFile() ? "" : Locations.relative(target, Locations.folderOf(file.location()));
            counted.add(new FinishedFile(file.location(), path, rows.get(i), file.length()));
        }
        return counted;
    }

    private static List<Long> rows(List<FileEntry> files, FileKind kind, Resources resources) {
        if (resources.scheduler() != null) {
            return FooterPass.spreadEach(files, resources, (some, first, own) -> rows(some, kind, own));
        }
        SchemaCache schemas = new SchemaCache();
        ArrowProvider arrow = kind == FileKind.ARROW ? ArrowProvider.load() : null;
        Long[] counted = new Long[files.size()];
        try (FileQueue queue = FileQueue.forFooters(files, resources)) {
            resources
                    .workers()
                    .forEach(counted.length, i -> counted[i] = rows(files.get(i), queue, schemas, arrow, resources));
        }
        return List.of(counted);
    }

    private static long rows(
            FileEntry file, FileQueue queue, SchemaCache schemas, @Nullable ArrowProvider arrow, Resources resources) {
        try (Arena arena = resources.budget().open();
                InputFile input = queue.open(file)) {
            return rows(input, arena, schemas, arrow);
        }
    }

    private static long rows(InputFile input, Arena arena, SchemaCache schemas, @Nullable ArrowProvider arrow) {
        try {
            return arrow == null ? Footer.read(input, arena, schemas).rowCount() : arrow.rows(input, arena);
        } catch (Failure failure) {
            if (failure.kind() == Failure.Kind.STORAGE || failure.kind() == Failure.Kind.CANCELLED) {
                throw failure;
            }
            return UNREADABLE;
        }
    }
}
