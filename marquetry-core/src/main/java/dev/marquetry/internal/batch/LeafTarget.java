package dev.marquetry.internal.batch;

import dev.marquetry.internal.column.Vector;
import org.jspecify.annotations.Nullable;

/** Where a shredder puts a leaf's levels and values. Binary values go as codes while a vocabulary has them. */
public record LeafTarget(Vector vector, @Nullable Vocabulary vocabulary) {}
