/** Reading a column chunk into vectors, one page at a time. */
@NullMarked
package dev.marquetry.internal.parquet.read;

import org.jspecify.annotations.NullMarked;
