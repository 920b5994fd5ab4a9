package dev.marquetry.internal.source;

import dev.marquetry.internal.column.SharedDictionary;
import dev.marquetry.internal.memory.Arena;
import dev.marquetry.internal.parquet.read.Chunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open stripe. Different threads may read different columns at once. */
public interface StripeReader extends AutoCloseable {
    /** The rows that each column gives, after any filter. */
    long rows();

    /**
     * Says that only some columns, or all if null, will be read from now on, and only so far, so that no more is
     * fetched ahead. No column may be open.
     */
    default void expect(@Nullable List<Integer> columns, long firstRows) {}

    /** Starts a column from its first row. Binary values come as codes of {@code dictionary} where they can. */
    ColumnReader column(int column, @Nullable SharedDictionary dictionary, Arena arena);

    /** The chunk that holds just this stripe's rows of a column, exactly as they are given; null if there is none. */
    default @Nullable Chunk wholeChunk(int column) {
        return null;
    }

    @Override
    void close();
}
