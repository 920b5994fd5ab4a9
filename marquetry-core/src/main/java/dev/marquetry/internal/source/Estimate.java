package dev.marquetry.internal.source;

import dev.marquetry.internal.schema.Schema;

/** How many rows there are and what they weigh, which is all that sizes are planned from. */
public interface Estimate {
    Schema schema();

    /** The rows, before any filter. */
    long rows();

    /** What a column weighs over all of {@link #rows}, as far as is known without reading them. */
    ColumnWeight weight(int column);
}
