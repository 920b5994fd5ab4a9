package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.FooterOutline;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads footers in parallel. Each is reduced in the task that read it, and tasks' summaries merge as they finish. */
public final class Summariser {
    /** Files of one task: enough that merging is rare, and few enough that threads end together. */
    private static final int MOST_FILES = 16;

    /** What a task is presumed to need. One that needs more than is left is run again with fewer threads. */
    private static final long TASK_BYTES = 8 << 20;

    private final SchemaCache schemas;
    private final Resources resources;
    private final Summary merged = new Summary();
    private final Map<Integer, Summary> early = new HashMap<>();
    private int nextTask;

    private Summariser(SchemaCache schemas, Resources resources) {
        this.schemas = schemas;
        this.resources = resources;
    }

    public static Summary summarise(List<FileEntry> files, SchemaCache schemas, Resources resources) {
        Summariser summariser = new Summariser(schemas, resources);
        Workers workers = resources.workers();
        int size = Math.max(1, Math.min(MOST_FILES, files.size() / workers.threads() / 4));
        resources.meter().begin(Meter.Phase.OPEN, files.size());
        workers.limit(resources.budget().limit() / TASK_BYTES);
        workers.forEachWithinBudget((files.size() + size - 1) / size, task -> {
            List<FileEntry> part = files.subList(task * size, Math.min(files.size(), (task + 1) * size));
            summariser.merge(task, summariser.read(part));
            resources.meter().advance(part.size());
        });
        workers.limit(workers.threads());
        return summariser.merged;
    }

    /** Names the file in a failure, unless storage has done so or the file is not to blame. */
    public static Failure placed(Failure failure, FileEntry entry) {
        boolean placed = failure.kind() == Failure.Kind.STORAGE || failure.kind() == Failure.Kind.CANCELLED;
        return placed ? failure : failure.at(entry.location());
    }

    private Summary read(List<FileEntry> files) {
        Summary summary = new Summary();
        for (FileEntry entry : files) {
            resources.workers().checkStopped();
            try (Arena arena = resources.budget().open();
                    InputFile file = resources.storage().open(entry)) {
                FooterOutline.visit(
                        file,
                        arena,
                        schemas,
                        new FooterDigest(entry.location(), file, arena, resources.codecs(), summary));
            } catch (Failure failure) {
                throw placed(failure, entry);
            }
        }
        return summary;
    }

    private synchronized void merge(int task, Summary summary) {
        early.put(task, summary);
        for (Summary next = early.remove(nextTask); next != null; next = early.remove(++nextTask)) {
            merged.merge(next);
        }
    }
}
