package dev.marquetry.internal.scan;

import dev.marquetry.internal.batch.ColumnData;
import dev.marquetry.internal.memory.Arena;
import java.util.List;

/** A batch of a scan, with the arenas that lent its arrays. */
public record Decoded(int rows, List<ColumnData> fields, List<Arena> arenas) implements AutoCloseable {
    @Override
    public void close() {
        arenas.forEach(Arena::close);
    }
}
