package dev.marquetry.internal.verify;

import dev.marquetry.internal.schema.Column;

/**
 * One side of a pair of matched columns: all that is needed to hash it as the other side is hashed.
 *
 * @param gaps for each definition level below the column's maximum, a number that says which of the enclosing values is
 *     null or empty, and that does not depend on which of them could be
 */
@SuppressWarnings("ArrayRecordComponent") // Never modified or compared.
record Operand(Column column, int[] gaps, ValueForm form) {}
