package dev.marquetry.internal.verify;

import dev.marquetry.internal.dataset.Dataset;
import dev.marquetry.internal.dataset.scan.DataFile;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.fetch.FileQueue;
import dev.marquetry.internal.fetch.ReadAhead;
import dev.marquetry.internal.fetch.Wanted;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.order.Key;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.SchemaCache;
import dev.marquetry.internal.parquet.footer.SortingColumn;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.SortOrder;
import dev.marquetry.internal.source.ColumnReader;
import dev.marquetry.internal.storage.FileEntry;
import dev.marquetry.internal.storage.InputFile;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what the files of a dataset tell readers about their values: each chunk, and each row group's order. */
final class MetadataAudit {
    /** A writer that is wrong is wrong in every row group; a few remarks show how. */
    private static final int MOST_REMARKS = 20;

    private final Resources resources;
    private final List<DataFile> files;
    private final SchemaCache schemas = new SchemaCache();

    /** The first faults and the first note, by file and then by task, so that threads do not change the report. */
    private final TreeMap<Long, Remark> faults = new TreeMap<>();

    private final TreeMap<Long, Remark> notes = new TreeMap<>();

    private MetadataAudit(List<DataFile> files, Resources resources) {
        this.resources = resources;
        this.files = files;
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

    /** Of a portion of a dataset, this audits the row groups that start in it. */
    static Outcome run(Dataset dataset, Resources resources) {
        MetadataAudit audit = new MetadataAudit(dataset.files(), resources);
        Blocks.admitThreads(resources);
        try (FileQueue queue =
                FileQueue.forData(audit.files.stream().map(DataFile::entry).toList(), resources)) {
            resources.workers().forEachWithinBudget(audit.files.size(), index -> audit.auditFile(index, queue));
        }
        return audit.outcome();
    }

    private synchronized Outcome outcome() {
        return new Outcome(List.copyOf(faults.values()), List.copyOf(notes.values()));
    }

    private static BitSet startingIn(DataFile file, Footer footer) {
        BitSet rowGroups = new BitSet();
        long start = 0;
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            rowGroups.set(rowGroup, footer.rowCount(rowGroup) > 0 && start >= file.firstRow() && start < file.endRow());
            start += footer.rowCount(rowGroup);
        }
        return rowGroups;
    }

    private void auditFile(int index, FileQueue queue) {
        FileEntry entry = files.get(index).entry();
        try (Arena arena = resources.budget().open();
                InputFile file = queue.open(entry)) {
            Footer footer = Footer.read(file, arena, schemas);
            int columns = footer.schema().columns().size();
            BitSet chosen = startingIn(files.get(index), footer);
            ReadAhead readAhead = new ReadAhead(List.of(Wanted.all(file, footer, chosen)), resources);
            try (readAhead) {
                resources.workers().forEach(Math.multiplyExact(footer.rowGroupCount(), columns + 1), task -> {
                    int rowGroup = task / (columns + 1);
                    int column = task % (columns + 1);
                    Remark remark = !chosen.get(rowGroup)
                            ? null
                            : column < columns
                                    ? auditChunk(file, footer, rowGroup, column)
                                    : auditOrder(file, footer, rowGroup);
                    if (remark != null) {
                        keep(
                                (long) index << Integer.SIZE | task,
                                remark.at(entry.location() + ", row group " + rowGroup));
                    }
                    if (column == columns) {
                        resources.meter().advance(footer.rowCount(rowGroup));
                    }
                });
            }
        } catch (Failure failure) {
            throw placed(failure, entry.location());
        }
    }

    private @Nullable Remark auditChunk(InputFile file, Footer footer, int rowGroup, int column) {
        Chunk chunk = Chunk.of(file, footer, rowGroup, column);
        try {
            return ChunkAudit.run(footer, chunk, resources);
        } catch (Failure failure) {
            throw placed(
                    failure,
                    "row group " + rowGroup + ", column " + chunk.column().name());
        }
    }

    /** The format gives no order to repeated columns or to NaN, so neither can break a declared one. */
    private @Nullable Remark auditOrder(InputFile file, Footer footer, int rowGroup) {
        List<Key> keys = new ArrayList<>();
        long bytes = 0;
        for (SortingColumn declared : footer.sortingColumns(rowGroup)) {
            Column column = footer.schema().column(declared.column());
            if (column.maxRepetition() > 0 || column.order() == SortOrder.UNDEFINED) {
                break;
            }
            keys.add(new Key(column.index(), column.order(), declared.descending(), declared.nullsFirst()));
            bytes += footer.chunk(rowGroup, column.index()).uncompressedSize();
        }
        if (keys.isEmpty()) {
            return null;
        }
        long rowCount = footer.rowCount(rowGroup);
        return Blocks.<@Nullable Remark>shrinking(Blocks.rows(bytes, rowCount), resources, blockRows -> {
            try (Arena arena = resources.budget().open()) {
                Function<Key, ColumnReader> opener =
                        key -> BlockReader.open(Chunk.of(file, footer, rowGroup, key.column()), null, resources, arena);
                OrderScan.Disorder disorder = new OrderScan(footer.schema(), keys, true, row -> false, blockRows, arena)
                        .scan(opener, 0, rowCount, resources.workers());
                return disorder == null
                        ? null
                        : Remark.about(
                                Remark.Kind.METADATA,
                                footer.schema().column(disorder.key().column()),
                                "breaks the order that sorting_columns declares, at row " + disorder.row());
            }
        });
    }

    private static Failure placed(Failure failure, String place) {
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
