package dev.marquetry.internal.dataset.summary;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.failure.Failure;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.codec.Codecs;
import dev.marquetry.internal.parquet.footer.ChunkMetadata;
import dev.marquetry.internal.parquet.footer.Footer;
import dev.marquetry.internal.parquet.footer.Statistics;
import dev.marquetry.internal.parquet.read.Chunk;
import dev.marquetry.internal.parquet.read.ChunkReader;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.schema.ColumnNames;
import dev.marquetry.internal.schema.Field;
import dev.marquetry.internal.schema.LogicalType;
import dev.marquetry.internal.schema.Schema;
import dev.marquetry.internal.storage.InputFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds FILE values that have an offset but neither a URI nor inline bytes. They point into their own Parquet file, at
 * bytes that belong to no column, which a rewrite would leave behind.
 */
final class SelfReferences {
    private static final int BATCH_ROWS = 256;

    private final InputFile file;
    private final Footer footer;
    private final Codecs codecs;
    private final Arena arena;

    private SelfReferences(InputFile file, Codecs codecs, Arena arena) {
        this.file = file;
        this.footer = Footer.read(file, arena);
        this.codecs = codecs;
        this.arena = arena;
    }

    /** The reason to refuse each leaf of the FILE columns that have such a value. */
    static Map<Integer, String> find(Schema schema, String location, InputFile file, Codecs codecs, Arena arena) {
        List<Field> groups = new ArrayList<>();
        collect(schema.root(), groups);
        if (groups.isEmpty()) {
            return Map.of();
        }
        SelfReferences search = new SelfReferences(file, codecs, arena);
        Map<Integer, String> refusals = new HashMap<>();
        for (Field group : groups) {
            if (search.occurIn(group)) {
                String name = ColumnNames.quote(group.path());
                String reason = location + ", column " + name + ": a FILE value points at bytes inside this file,"
                        + " which a rewrite would lose. Store those bytes inline, or leave the column out with --columns";
                for (int column = group.firstColumn(); column < group.endColumn(); column++) {
                    refusals.put(column, reason);
                }
            }
        }
        return Collections.unmodifiableMap(refusals);
    }

    private static void collect(Field parent, List<Field> groups) {
        for (Field field : parent.children()) {
            if (!field.isLeaf()) {
                if (field.element().logicalType() instanceof LogicalType.File) {
                    groups.add(field);
                }
                collect(field, groups);
            }
        }
    }

    private boolean occurIn(Field group) {
        List<Column> leaves = new ArrayList<>();
        for (String name : List.of("offset", "uri", "inline")) {
            for (Field field : group.children()) {
                if (field.name().equals(name) && field.isLeaf() && field.repetitionLevel() == group.repetitionLevel()) {
                    leaves.add(footer.schema().column(field.firstColumn()));
                }
            }
            if (leaves.isEmpty()) {
                return false;
            }
        }
        for (int rowGroup = 0; rowGroup < footer.rowGroupCount(); rowGroup++) {
            if (footer.rowCount(rowGroup) > 0 && occurIn(rowGroup, leaves)) {
                return true;
            }
        }
        return false;
    }

    /** The first leaf is the offset, and the others are what it may be relative to. */
    private boolean occurIn(int rowGroup, List<Column> leaves) {
        List<Chunk> chunks = new ArrayList<>();
        long mostAnchors = 0;
        for (Column leaf : leaves) {
            Chunk chunk = Chunk.of(file, footer, rowGroup, leaf.index());
            long entries = chunk.metadata().valueCount();
            Statistics statistics = chunk.metadata().statistics();
            long nulls = statistics == null ? -1 : statistics.nullCount();
            if (nulls == (chunks.isEmpty() ? entries : 0)) {
                return false;
            }
            mostAnchors += chunks.isEmpty() ? 0 : entries - Math.max(0, nulls);
            chunks.add(chunk);
        }
        ChunkMetadata offsets = chunks.get(0).metadata();
        Statistics counts = offsets.statistics();
        if (counts != null && counts.nullCount() >= 0 && offsets.valueCount() - counts.nullCount() > mostAnchors) {
            return true;
        }
        try {
            return occurInValues(chunks);
        } catch (Failure failure) {
            throw failure.at(
                    "row group " + rowGroup + ", column " + leaves.get(0).name());
        }
    }

    private boolean occurInValues(List<Chunk> chunks) {
        List<ChunkReader> readers = new ArrayList<>();
        try {
            for (Chunk chunk : chunks) {
                readers.add(new ChunkReader(chunk, codecs, null, arena));
            }
            for (long left = chunks.get(0).rows(); left > 0; left -= BATCH_ROWS) {
                int rows = (int) Math.min(left, BATCH_ROWS);
                BitSet unanchored = present(readers.get(0), chunks.get(0).column(), rows);
                for (int i = 1; i < readers.size(); i++) {
                    unanchored.andNot(present(readers.get(i), chunks.get(i).column(), rows));
                }
                if (!unanchored.isEmpty()) {
                    return true;
                }
            }
            return false;
        } finally {
            readers.forEach(ChunkReader::close);
        }
    }

    /** The entries of the next rows that are not null. */
    private BitSet present(ChunkReader reader, Column leaf, int rows) {
        try (Arena scratch = arena.open()) {
            Vector vector = new Vector(Shape.of(leaf), rows, scratch);
            reader.read(rows, vector);
            BitSet present = new BitSet();
            for (int entry = 0; entry < vector.entries(); entry++) {
                present.set(
                        entry, leaf.maxDefinition() == 0 || vector.definitions().get(entry) == leaf.maxDefinition());
            }
            return present;
        }
    }
}
