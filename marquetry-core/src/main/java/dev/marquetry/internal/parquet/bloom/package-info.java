/** The split-block bloom filter of a column chunk. */
@NullMarked
package dev.marquetry.internal.parquet.bloom;

import org.jspecify.annotations.NullMarked;
