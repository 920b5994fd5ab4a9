package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.task.Tasks;
import dev.marquetry.internal.work.Meter;
import dev.marquetry.internal.work.Resources;
import dev.marquetry.internal.work.Workers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Visits files in parallel. Each task reduces a few to a part, and parts are joined in file order as they finish. */
public final class FooterPass<P extends FooterPass.Part<P>> {
    /** Files of one task: enough that merging is rare, and few enough that threads end together. */
    private static final int MOST_FILES = 16;

    /** Files of one task on a cluster: some seconds of work on an object store. */
    private static final int MOST_REMOTE_FILES = 256;

    /** What a task is presumed to need. One that needs more than is left is run again with fewer threads. */
    private static final long TASK_BYTES = 8 << 20;

    /** What is kept of consecutive files. One thread at a time uses it. */
    public interface Part<P> {
        /** The file and the arena close after the call. */
        void read(int index, FileEntry entry, InputFile file, Arena arena);

        /** Is told that a file could not be opened or read. Unless it throws, the pass goes on. */
        default void fail(FileEntry entry, Failure failure) {
            throw Summariser.placed(failure, entry);
        }

        /** Takes in the files that follow these. */
        void append(P next);
    }

    private final P joined;
    private final Map<Integer, P> early = new HashMap<>();
    private int nextTask;

    private FooterPass(P empty) {
        this.joined = empty;
    }

    public static <P extends Part<P>> P run(List<FileEntry> files, Resources resources, Supplier<P> empty) {
        FooterPass<P> pass = new FooterPass<>(empty.get());
        Workers workers = resources.workers();
        int size = Math.max(1, Math.min(MOST_FILES, files.size() / workers.threads() / 4));
        resources.meter().begin(Meter.Phase.OPEN, files.size());
        workers.limit(resources.budget().limit() / TASK_BYTES);
        try (FileQueue queue = FileQueue.forFooters(files, resources)) {
            workers.forEachWithinBudget((files.size() + size - 1) / size, task -> {
                P part = empty.get();
                int end = Math.min(files.size(), (task + 1) * size);
                for (int index = task * size; index < end; index++) {
                    read(part, index, files.get(index), queue, resources);
                }
                pass.join(task, part);
                resources.meter().advance(end - task * size);
            });
        }
        workers.limit(workers.threads());
        return pass.joined;
    }

    /** Has the job's cluster make a pass of its own over each stretch of some files, one or more. */
    public static <F, R> R spread(
            List<F> files, Resources resources, Tasks.Gathering<F, R> pass, Tasks.Merge<R> merge) {
        resources.meter().begin(Meter.Phase.OPEN, files.size());
        return new Tasks(resources).gather("Read footers", files.size(), files, MOST_REMOTE_FILES, pass, merge);
    }

    /** The same for any number of files and a finding for each. It is no phase of the job. */
    public static <F, R> List<R> spreadEach(List<F> files, Resources resources, Tasks.Gathering<F, List<R>> pass) {
        return files.isEmpty()
                ? List.of()
                : new Tasks(resources)
                        .gather(
                                "Read footers",
                                0,
                                files,
                                MOST_REMOTE_FILES,
                                pass,
                                (first, second) -> Stream.concat(first.stream(), second.stream())
                                        .toList());
    }

    /** The first part, once it has taken in the second. */
    public static <P extends Part<P>> P joined(P first, P second) {
        first.append(second);
        return first;
    }

    private static void read(Part<?> part, int index, FileEntry entry, FileQueue queue, Resources resources) {
        resources.workers().checkStopped();
        try (Arena arena = resources.budget().open();
                InputFile file = queue.open(entry)) {
            part.read(index, entry, file, arena);
        } catch (Failure failure) {
            part.fail(entry, failure);
        }
    }

    private synchronized void join(int task, P part) {
        early.put(task, part);
        for (P next = early.remove(nextTask); next != null; next = early.remove(++nextTask)) {
            joined.append(next);
        }
    }
}
