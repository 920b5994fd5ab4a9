/** Assembling a Parquet file from encoded row groups. */
@NullMarked
package dev.marquetry.internal.parquet.file;

import org.jspecify.annotations.NullMarked;
