package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.dataset.scan.StoredRows;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.fetch.ReadAhead;
import dev.marquetry.internal.fetch.Wanted;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.StripeReader;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks what the files of a dataset tell readers about their values. A row group has a <em>task</em> for each chunk and
 * one for its order. Most are done on the blocks of a stripe; {@link #finish} reads what no stripe showed whole. Of a
 * portion of a dataset, this audits the row groups that start in it.
 */
final class MetadataAudit implements StripeCheck.Opener {
    /** A writer that is wrong is wrong in every row group; a few remarks show how. */
    private static final int MOST_REMARKS = 20;

    private final Resources resources;
    private final List<DataFile> files;
    private final SchemaCache schemas = new SchemaCache();

    /** The first faults and the first note, by file and then by task, so that threads do not change the report. */
    private final TreeMap<Long, Remark> faults = new TreeMap<>();

    private final TreeMap<Long, Remark> notes = new TreeMap<>();

    private final IdentityHashMap<DataFile, Integer> numbers = new IdentityHashMap<>();

    /** The tasks that stripes have left undone, by the number of their file. */
    private final TreeMap<Integer, BitSet> undone = new TreeMap<>();

    MetadataAudit(List<DataFile> files, Resources resources) {
        this.resources = resources;
        this.files = files;
        files.forEach(file -> numbers.put(file, numbers.size()));
    }

    /** The first faults, one more than are listed, and the first note. */
    record Outcome(List<Remark> faults, List<Remark> notes) {
        Outcome followedBy(Outcome next) {
            return new Outcome(join(faults, next.faults, MOST_REMARKS + 1), join(notes, next.notes, 1));
        }

        private static List<Remark> join(List<Remark> first, List<Remark> second, int most) {
            return Stream.concat(first.stream(), second.stream()).limit(most).toList();
        }

        List<Remark> remarks() {
            List<Remark> remarks = new ArrayList<>(faults);
            if (remarks.size() > MOST_REMARKS) {
                remarks.set(
                        MOST_REMARKS, Remark.note("only the first " + MOST_REMARKS + " faults of metadata are listed"));
            }
            remarks.addAll(notes);
            return remarks;
        }
    }

    @Override
    public StripeCheck open(int stripe, StripeReader reader, int blockRows, Arena arena) {
        return new StripeAudit(this, StoredRows.of(reader), blockRows, resources);
    }

    /** Takes what one of a row group's tasks found. */
    void report(DataFile file, Footer footer, int rowGroup, int task, @Nullable Remark remark) {
        if (remark != null) {
            keep(
                    (long) number(file) << Integer.SIZE | (firstTask(footer, rowGroup) + task),
                    remark.at(file.entry().location() + ", row group " + rowGroup));
        }
    }

    /** Leaves one of a row group's tasks to {@link #finish}. */
    synchronized void postpone(StoredRows rows, int task) {
        undone.computeIfAbsent(number(rows.file()), number -> new BitSet())
                .set(firstTask(rows.footer(), rows.rowGroup()) + task);
    }

    /** The task that follows those of a row group's chunks. */
    static int orderTask(Footer footer) {
        return footer.schema().columns().size();
    }

    /** Once every stripe has been checked. */
    Outcome finish() {
        List<Map.Entry<Integer, BitSet>> left = List.copyOf(undone.entrySet());
        List<FileEntry> entries = new ArrayList<>();
        left.forEach(file -> entries.add(files.get(file.getKey()).entry()));
        Blocks.admitThreads(resources);
        try (FileQueue queue = FileQueue.forData(entries, resources)) {
            resources
                    .workers()
                    .forEachWithinBudget(
                            left.size(),
                            i -> auditFile(
                                    files.get(left.get(i).getKey()), left.get(i).getValue(), queue));
        }
        return new Outcome(List.copyOf(faults.values()), List.copyOf(notes.values()));
    }

    private int number(DataFile file) {
        return Objects.requireNonNull(numbers.get(file));
    }

    private static int firstTask(Footer footer, int rowGroup) {
        return Math.multiplyExact(rowGroup, orderTask(footer) + 1);
    }

    private void auditFile(DataFile data, BitSet left, FileQueue queue) {
        try (Arena arena = resources.budget().open();
                InputFile file = queue.open(data.entry())) {
            Footer footer = Footer.read(file, arena, schemas);
            int each = orderTask(footer) + 1;
            int[] tasks = left.stream().toArray();
            BitSet rowGroups = new BitSet();
            for (int task : tasks) {
                rowGroups.set(task / each);
            }
            ReadAhead readAhead = new ReadAhead(List.of(Wanted.all(file, footer, rowGroups)), resources);
            try (readAhead) {
                resources.workers().forEach(tasks.length, i -> {
                    int rowGroup = tasks[i] / each;
                    int task = tasks[i] % each;
                    Remark remark = task == orderTask(footer)
                            ? RowGroupOrder.check(file, footer, rowGroup, resources)
                            : auditChunk(footer, rowGroup, Chunk.of(file, footer, rowGroup, task));
                    report(data, footer, rowGroup, task, remark);
                });
            }
        } catch (Failure failure) {
            throw placed(failure, data.entry().location());
        }
    }

    private @Nullable Remark auditChunk(Footer footer, int rowGroup, Chunk chunk) {
        try {
            return ChunkAudit.run(footer, chunk, resources);
        } catch (Failure failure) {
            throw placed(failure, rowGroup, chunk.column());
        }
    }

    static Failure placed(Failure failure, int rowGroup, Column column) {
        return placed(failure, "row group " + rowGroup + ", column " + column.name());
    }

    static Failure placed(Failure failure, String place) {
        boolean known = failure.kind() == Failure.Kind.STORAGE || failure.kind() == Failure.Kind.CANCELLED;
        return known ? failure : failure.at(place);
    }

    private synchronized void keep(long rank, Remark remark) {
        boolean fails = remark.kind().fails();
        TreeMap<Long, Remark> kept = fails ? faults : notes;
        kept.put(rank, remark);
        if (kept.size() > (fails ? MOST_REMARKS + 1 : 1)) {
            kept.pollLastEntry();
        }
    }
}
