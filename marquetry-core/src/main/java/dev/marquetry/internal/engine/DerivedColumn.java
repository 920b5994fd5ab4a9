package dev.marquetry.internal.engine;

import dev.marquetry.internal.column.Shape;
import dev.marquetry.internal.column.Vector;
import dev.marquetry.internal.memory.Arena;
import java.util.List;

/** A key that is computed from a source's columns, such as each row's partition. It is stored but never written. */
public interface DerivedColumn {
    /** The source columns that it needs, none of them repeated. */
    List<Integer> inputs();

    Shape shape();

    /** The key of each row, given a vector for each input. Called from many threads, and again after a retry. */
    Vector compute(List<Vector> inputs, int rows, Arena arena);
}
