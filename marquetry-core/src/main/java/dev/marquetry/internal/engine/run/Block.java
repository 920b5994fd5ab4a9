package dev.marquetry.internal.engine.run;

import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.memory.ByteSink;
import dev.marquetry.internal.memory.ByteSource;
import dev.marquetry.internal.tape.Tape;
import dev.marquetry.internal.tape.Tapes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Ordered rows, stored with a tape for each group of columns. A tape ends with its columns' headers, so that all that
 * grows with the width of the table can spill. Group 0 holds the keys. Different threads may store different groups.
 */
public final class Block implements AutoCloseable {
    private final int rows;
    private final ColumnGroups groups;
    private final @Nullable Tape[] tapes;

    /** Gives a column's rows, in their final order, in an arena that closes once they are stored. */
    public interface Columns {
        Vector get(int column, Arena arena);
    }

    public Block(int rows, ColumnGroups groups) {
        this.rows = rows;
        this.groups = groups;
        this.tapes = new Tape[groups.count()];
    }

    /** A block of one group, from the sealed tape that another such block had. */
    public static Block of(int rows, ColumnGroups groups, Tape tape) {
        Block block = new Block(rows, groups);
        block.tapes[0] = tape;
        return block;
    }

    public int rows() {
        return rows;
    }

    /** Stores one group, a column at a time. */
    public void store(int group, Columns columns, Tapes store) {
        Tape tape = store.create();
        tapes[group] = tape;
        try (Arena arena = store.budget().open()) {
            ByteSink headers = new ByteSink(arena);
            ByteSink buffer = new ByteSink(arena);
            for (int column : groups.columns(group)) {
                try (Arena columnArena = arena.open()) {
                    StoredColumn.write(columns.get(column, columnArena), tape, buffer)
                            .writeHeader(headers);
                }
            }
            tape.append(headers);
        }
        tape.seal(group == 0);
    }

    /** What a binary column's values weigh: their PLAIN bytes, or {@code codeBytes} an entry if they are codes. */
    public long binaryBytes(int column, int codeBytes, ByteSink buffer) {
        StoredColumn header = header(column, buffer);
        return header.holdsBytes() ? header.byteCount() : (long) codeBytes * header.entryCount();
    }

    @Override
    public void close() {
        for (Tape tape : tapes) {
            if (tape != null) {
                tape.close();
            }
        }
    }

    public Tape tape(int column) {
        return Objects.requireNonNull(tapes[groups.groupOf(column)]);
    }

    StoredColumn header(int column, ByteSink buffer) {
        Tape tape = tape(column);
        int following = groups.columns(groups.groupOf(column)).length - groups.placeOf(column);
        byte[] bytes = buffer.reserve(StoredColumn.HEADER_BYTES);
        tape.read(tape.length() - (long) following * StoredColumn.HEADER_BYTES, bytes, 0, StoredColumn.HEADER_BYTES);
        return StoredColumn.readHeader(new ByteSource(bytes, 0, StoredColumn.HEADER_BYTES));
    }
}
