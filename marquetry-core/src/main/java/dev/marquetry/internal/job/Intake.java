package dev.marquetry.internal.job;

import dev.marquetry.internal.engine.Engine;
import dev.marquetry.internal.engine.RowGroupSink;
import dev.marquetry.internal.schema.Column;
import dev.marquetry.internal.source.Source;
import dev.marquetry.internal.tape.Tapes;
import java.util.List;
import java.util.OptionalLong;

/** How a rewrite gets its rows: by reading files, or by waiting for a program to write them. */
interface Intake {
    /** Passes all rows through the engine. */
    Engine.Outcome run(RowGroupSink sink, Tapes tapes);

    /** How many rows that must have been, unless only a filter knows. */
    OptionalLong rows();

    /** The same rows again, for a job that verifies, without some top-level columns. The tapes are still open. */
    Source again(List<Column> without);
}
