package dev.marquetry.internal.verify;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.dataset.scan.StoredRows;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.work.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Audits the row groups that lie whole in a stripe as their blocks pass, and postpones every task that it cannot do. */
final class StripeAudit implements StripeCheck {
    private final MetadataAudit audit;
    private final List<StoredRows> parts;
    private final int blockRows;
    private final Resources resources;

    /** The tasks that have been done of each part. */
    private final List<BitSet> done = new ArrayList<>();

    private Set<Integer> columns = Set.of();
    private int part;
    private long rowsSeen;
    private @Nullable RowGroupAudit current;

    StripeAudit(MetadataAudit audit, List<StoredRows> parts, int blockRows, Resources resources) {
        this.audit = audit;
        this.parts = parts;
        this.blockRows = blockRows;
        this.resources = resources;
        parts.forEach(rows -> done.add(new BitSet()));
    }

    @Override
    public void startGroup(Set<Integer> group) {
        columns = group;
        part = 0;
    }

    @Override
    public long rowsWanted() {
        return parts.get(part).rows() - rowsSeen;
    }

    @Override
    public void see(Map<Integer, Vector> block, int rows) {
        StoredRows stored = parts.get(part);
        try {
            if (current == null) {
                current = new RowGroupAudit(stored);
                current.start();
            }
            current.see(block, rows);
            rowsSeen += rows;
            if (rowsSeen == stored.rows()) {
                current.finish(done.get(part++));
                rowsSeen = 0;
                close();
            }
        } catch (Failure failure) {
            throw MetadataAudit.placed(failure, stored.file().entry().location());
        }
    }

    @Override
    public void finish() {
        for (int i = 0; i < parts.size(); i++) {
            StoredRows stored = parts.get(i);
            for (int task = 0; stored.startsRowGroup() && task <= MetadataAudit.orderTask(stored.footer()); task++) {
                if (!done.get(i).get(task)) {
                    audit.postpone(stored, task);
                }
            }
        }
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    /** The tasks of one row group that the group's columns allow. */
    private final class RowGroupAudit {
        private final StoredRows stored;
        private final Arena arena = resources.budget().open();
        private final RowGroupOrder order;

        /** By the number of their column in the stripe, which may not be that in the file. */
        private final Map<Integer, ChunkAudit> chunks = new HashMap<>();

        private @Nullable OrderScan scan;

        RowGroupAudit(StoredRows stored) {
            this.stored = stored;
            this.order = RowGroupOrder.of(stored.footer(), stored.rowGroup());
        }

        void start() {
            Set<Integer> shown = new HashSet<>();
            for (int column : columns) {
                Chunk chunk = stored.wholeChunk(column);
                if (chunk != null) {
                    chunks.put(column, new ChunkAudit(stored.footer(), chunk, resources));
                    shown.add(chunk.column().index());
                }
            }
            if (!order.keys().isEmpty() && order.keys().stream().allMatch(key -> shown.contains(key.column()))) {
                scan = order.newScan(blockRows, arena);
            }
        }

        void see(Map<Integer, Vector> block, int rows) {
            Map<Integer, Vector> inFile = new HashMap<>();
            for (Map.Entry<Integer, ChunkAudit> entry : chunks.entrySet()) {
                ChunkAudit chunk = entry.getValue();
                Vector vector = Objects.requireNonNull(block.get(entry.getKey()));
                inFile.put(chunk.column().index(), vector);
                try {
                    chunk.see(vector);
                } catch (Failure failure) {
                    throw MetadataAudit.placed(failure, stored.rowGroup(), chunk.column());
                }
            }
            if (scan != null) {
                scan.see(inFile, rows);
            }
        }

        void finish(BitSet tasks) {
            for (ChunkAudit chunk : chunks.values()) {
                report(chunk.column().index(), chunk.remark(), tasks);
            }
            if (scan != null || order.keys().isEmpty()) {
                report(MetadataAudit.orderTask(stored.footer()), scan == null ? null : order.judge(scan), tasks);
            }
        }

        private void report(int task, @Nullable Remark remark, BitSet tasks) {
            audit.report(stored.file(), stored.footer(), stored.rowGroup(), task, remark);
            tasks.set(task);
        }

        void close() {
            chunks.values().forEach(ChunkAudit::close);
            arena.close();
        }
    }
}
