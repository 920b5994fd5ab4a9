/** Copying a chunk as bytes, where that gives what writing it again would. */
@NullMarked
package dev.marquetry.internal.parquet.copy;

import org.jspecify.annotations.NullMarked;
